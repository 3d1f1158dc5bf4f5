package dev.platen.pdf;

import java.util.List;
import org.apache.fop.fo.FONode;
import org.apache.fop.fo.FOText;
import org.apache.fop.fo.extensions.svg.SVGElement;
import org.apache.fop.fo.flow.InstreamForeignObject;
import org.apache.fop.layoutmgr.KnuthSequence;
import org.apache.fop.layoutmgr.LayoutContext;
import org.apache.fop.layoutmgr.LayoutManagerMapping;
import org.apache.fop.layoutmgr.inline.TextLayoutManager;

/**
 * Adds cancellation checkpoints to FOP's layout, which ignores interrupts, and tells the current {@link PdfJob} which
 * node is being laid out.
 */
final class MonitoredLayoutManagerMaker extends LayoutManagerMapping {

    /** The superclass would retain one user agent, but this maker serves all documents of a factory. */
    MonitoredLayoutManagerMaker() {
        super(null);
    }

    @Override
    @SuppressWarnings({"rawtypes", "unchecked"}) // FOP's signature
    public void makeLayoutManagers(FONode node, List managers) {
        PdfJob job = PdfJob.getCurrent();
        job.setLocation(node.getLocator());
        job.checkCancelled();
        if (node instanceof FOText text && text.length() > 0) {
            managers.add(new LocatingTextLayoutManager(text, job));
            return;
        }
        if (node instanceof InstreamForeignObject object && object.getChildXMLObj() instanceof SVGElement svg) {
            // FOP sets the base URI only if it is a java.net.URL.
            svg.getDOMDocument().setDocumentURI(PdfJob.BASE_URI);
            job.getInlineSvgLocations().put(svg.getDOMDocument(), node.getLocator());
        }
        super.makeLayoutManagers(node, managers);
    }

    private static final class LocatingTextLayoutManager extends TextLayoutManager {

        private final FOText text;
        private final PdfJob job;

        LocatingTextLayoutManager(FOText text, PdfJob job) {
            super(text, job.getUserAgent());
            this.text = text;
            this.job = job;
        }

        @Override
        public List<KnuthSequence> getNextKnuthElements(LayoutContext context, int alignment) {
            job.setLocation(text.getLocator());
            return super.getNextKnuthElements(context, alignment);
        }
    }
}
