package dev.platen.pdf;

import java.awt.Color;
import java.awt.Rectangle;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.fop.render.intermediate.BorderPainter;
import org.apache.fop.render.intermediate.IFException;
import org.apache.fop.render.intermediate.IFPainter;
import org.apache.fop.render.pdf.PDFContentGenerator;
import org.apache.fop.render.pdf.PDFGraphicsPainter;
import org.apache.fop.traits.BorderProps;
import org.jspecify.annotations.Nullable;

/**
 * Formats the operators of each distinct border once for a page. A table cell has its own coordinate system, so cells
 * of one size have equal operators. They set and restore all the graphics state that they use, so the page's content
 * is the same as FOP's own.
 */
final class MemoizingBorderPainter extends BorderPainter {

    private record Border(
            Rectangle bounds,
            @Nullable BorderProps top,
            @Nullable BorderProps bottom,
            @Nullable BorderProps left,
            @Nullable BorderProps right) {

        /** {@link BorderProps#hashCode} formats the object as a string. */
        @Override
        public int hashCode() {
            return Objects.hash(bounds.x, bounds.y, bounds.width, bounds.height);
        }

        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Border other
                    && bounds.equals(other.bounds)
                    && Objects.equals(top, other.top)
                    && Objects.equals(bottom, other.bottom)
                    && Objects.equals(left, other.left)
                    && Objects.equals(right, other.right);
        }
    }

    private final PDFContentGenerator page;
    private final OperatorRecorder recorder;
    private final BorderPainter recordingPainter;
    private final Map<Border, String> operatorsByBorder = new HashMap<>();

    private MemoizingBorderPainter(PDFContentGenerator page) {
        super(new PDFGraphicsPainter(page));
        this.page = page;
        this.recorder = new OperatorRecorder(page);
        this.recordingPainter = new BorderPainter(new PDFGraphicsPainter(recorder));
    }

    static void install(IFPainter pagePainter) {
        PDFContentGenerator page = (PDFContentGenerator) FopFields.getField(pagePainter, "generator");
        FopFields.setField(pagePainter, "borderPainter", new MemoizingBorderPainter(page));
    }

    @Override
    public void drawBorders(
            Rectangle bounds,
            @Nullable BorderProps top,
            @Nullable BorderProps bottom,
            @Nullable BorderProps left,
            @Nullable BorderProps right,
            @Nullable Color background)
            throws IFException {
        Border border = new Border(bounds, top, bottom, left, right);
        String operators = operatorsByBorder.get(border);
        if (operators == null) {
            recordingPainter.drawBorders(bounds, top, bottom, left, right, background);
            operators = recorder.takeOperators();
            operatorsByBorder.put(border, operators);
        }
        page.add(operators);
    }

    /** Overrides the methods through which {@link PDFGraphicsPainter} writes a border. */
    private static final class OperatorRecorder extends PDFContentGenerator {

        @SuppressWarnings("JdkObsolete") // FOP's signature
        private final StringBuffer operators = new StringBuffer();

        OperatorRecorder(PDFContentGenerator page) {
            super(page.getDocument(), page.getOutputStream(), page.getResourceContext());
        }

        @Override
        public void add(String content) {
            operators.append(content);
        }

        @Override
        public void setColor(Color color, boolean fill) {
            setColor(color, fill, operators);
        }

        String takeOperators() {
            String text = operators.toString();
            operators.setLength(0);
            return text;
        }
    }
}
