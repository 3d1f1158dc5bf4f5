package dev.platen.validation;

import dev.platen.memory.HeapGuard;
import dev.platen.xml.saxon.SaxTreeWalker;
import dev.platen.xml.saxon.Transformation;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** One run of a streaming validator over a tree. As that validator's error handler, it locates each error. */
final class SaxValidation extends DefaultHandler {

    /** The JDK starts a message with the name of the constraint in the XSD specification. */
    private static final Pattern XSD_CONSTRAINT = Pattern.compile("(?s)(cvc-[\\w.-]+): (.*)");

    /** The JDK reports an invalid value twice: its cause, and then one of these, which names its owner. */
    private static final Set<String> VALUE_OWNER_CONSTRAINTS =
            Set.of("cvc-attribute.3", "cvc-type.3.1.3", "cvc-complex-type.2.2");

    private record PendingError(
            XdmNode node, String message, @Nullable String rule) {}

    private final XdmNode document;
    private final Transformation transformation;
    private final ViolationCollector violations;
    private XdmNode currentNode;
    private @Nullable PendingError pendingError;

    SaxValidation(XdmNode document, Transformation transformation, ViolationCollector violations) {
        this.document = document;
        this.transformation = transformation;
        this.violations = violations;
        this.currentNode = document;
    }

    void runValidator(ContentHandler validator) {
        try {
            new SaxTreeWalker(validator, this::moveTo).walkDocument(document);
        } catch (CancellationException e) {
            // The report is full, or the caller sees that the transformation is cancelled.
        } catch (SAXException e) {
            violations.addError(currentNode, String.valueOf(e.getMessage()), null);
        } catch (StackOverflowError e) {
            violations.addError(currentNode, "the content is too complex to be validated", null);
        }
        flushError();
    }

    private void moveTo(XdmNode element) {
        flushError();
        HeapGuard.checkHeap();
        if (violations.isFull() || transformation.isCancelled()) {
            throw new CancellationException();
        }
        currentNode = element;
    }

    @Override
    public void error(SAXParseException error) {
        String message = String.valueOf(error.getMessage());
        Matcher xsd = XSD_CONSTRAINT.matcher(message);
        PendingError next = xsd.matches()
                ? new PendingError(currentNode, xsd.group(2), xsd.group(1))
                : new PendingError(currentNode, message, null);
        if (pendingError != null && next.rule() != null && VALUE_OWNER_CONSTRAINTS.contains(next.rule())) {
            pendingError =
                    new PendingError(currentNode, next.message() + " " + pendingError.message(), pendingError.rule());
        } else {
            flushError();
            pendingError = next;
        }
    }

    private void flushError() {
        if (pendingError != null) {
            violations.addError(pendingError.node(), pendingError.message(), pendingError.rule());
            pendingError = null;
        }
    }
}
