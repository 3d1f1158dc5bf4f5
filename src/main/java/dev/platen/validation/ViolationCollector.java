package dev.platen.validation;

import dev.platen.xml.parser.JsonXmlReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import org.jspecify.annotations.Nullable;

/** Locates and collects the violations of one document, up to {@link ValidationReport#MAX_VIOLATIONS}. */
final class ViolationCollector {

    private static final Comparator<Violation> BY_LOCATION =
            Comparator.comparingInt(Violation::line).thenComparingInt(Violation::column);

    private final List<Violation> errors = new ArrayList<>();
    private final List<Violation> warnings = new ArrayList<>();
    private boolean errorsTruncated;
    private boolean warningsTruncated;

    void addError(XdmNode node, String message, @Nullable String rule) {
        errorsTruncated |= !tryAdd(errors, node, message, rule);
    }

    void addWarning(XdmNode node, String message, @Nullable String rule) {
        warningsTruncated |= !tryAdd(warnings, node, message, rule);
    }

    /** Whether an error has been dropped, so that validation can stop. */
    boolean isFull() {
        return errorsTruncated;
    }

    ValidationReport toReport() {
        return new ValidationReport(
                errors.stream().sorted(BY_LOCATION).toList(),
                warnings.stream().sorted(BY_LOCATION).toList(),
                errorsTruncated || warningsTruncated);
    }

    private static boolean tryAdd(List<Violation> violations, XdmNode node, String message, @Nullable String rule) {
        if (violations.size() == ValidationReport.MAX_VIOLATIONS) {
            return false;
        }
        XdmNode element = node;
        while (element.getNodeKind() != XdmNodeKind.ELEMENT && element.getParent() != null) {
            element = element.getParent();
        }
        violations.add(
                new Violation(element.getLineNumber(), element.getColumnNumber(), formatPath(node), message, rule));
        return true;
    }

    private static String formatPath(XdmNode node) {
        Deque<String> steps = new ArrayDeque<>();
        for (XdmNode step = node; step.getParent() != null; step = step.getParent()) {
            steps.addFirst(formatStep(step));
        }
        return "/" + String.join("/", steps);
    }

    private static String formatStep(XdmNode node) {
        return switch (node.getNodeKind()) {
            case ELEMENT -> node.getNodeName() + formatPredicate(node);
            case ATTRIBUTE -> "@" + node.getNodeName();
            case COMMENT -> "comment()";
            case PROCESSING_INSTRUCTION -> "processing-instruction()";
            default -> "text()";
        };
    }

    /** The key of a JSON member, or the position of an element that has siblings of its name. */
    private static String formatPredicate(XdmNode element) {
        String key = element.attribute("key");
        if (key != null && element.getNodeName().getNamespace().equals(JsonXmlReader.NAMESPACE)) {
            return "[@key='" + key.replace("'", "''") + "']";
        }
        int position = 0;
        int count = 0;
        for (XdmNode sibling : element.getParent().children()) {
            if (element.getNodeName().equals(sibling.getNodeName())) {
                count++;
                position = sibling.equals(element) ? count : position;
            }
            if (position > 0 && count > 1) {
                return "[" + position + "]";
            }
        }
        return "";
    }
}
