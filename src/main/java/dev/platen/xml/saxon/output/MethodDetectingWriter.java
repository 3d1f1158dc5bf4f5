package dev.platen.xml.saxon.output;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.Whitespace;
import org.jspecify.annotations.Nullable;

/** For a stylesheet without an output method: buffers events until the root element determines the method. */
final class MethodDetectingWriter implements ResultWriter {

    interface WriterFactory {
        ResultWriter createWriter(String method) throws XPathException;
    }

    private interface Event {
        void sendTo(ResultWriter writer) throws XPathException;
    }

    private final WriterFactory writerFactory;
    private final boolean detectsXhtml;
    private final List<Event> bufferedEvents = new ArrayList<>();
    private @Nullable ResultWriter delegate;
    private @Nullable NodeName root;

    MethodDetectingWriter(WriterFactory writerFactory, boolean detectsXhtml) {
        this.writerFactory = writerFactory;
        this.detectsXhtml = detectsXhtml;
    }

    /** False if text precedes an {@code html} root, because that selects XML. */
    boolean isHtmlSelected() {
        return delegate instanceof BrowserHtmlWriter;
    }

    boolean hasHtmlRoot() {
        return isHtml(root);
    }

    static boolean isHtml(@Nullable NodeName root) {
        return root != null
                && root.hasURI(NamespaceUri.NULL)
                && root.getLocalPart().equalsIgnoreCase("html");
    }

    @Override
    public void startElement(StartTag tag) throws XPathException {
        if (root == null) {
            root = tag.name;
            if (hasHtmlRoot()) {
                selectWriter("html");
            } else if (detectsXhtml
                    && root.hasURI(NamespaceUri.XHTML)
                    && root.getLocalPart().equals("html")) {
                selectWriter("xhtml");
            }
        }
        selectWriter("xml").startElement(tag);
    }

    @Override
    public void endElement() throws XPathException {
        selectWriter("xml").endElement();
    }

    @Override
    public void writeText(UnicodeString text, int options) throws XPathException {
        if (delegate == null && Whitespace.isAllWhite(text)) {
            bufferedEvents.add(writer -> writer.writeText(text, options));
        } else {
            selectWriter("xml").writeText(text, options);
        }
    }

    @Override
    public void writeComment(UnicodeString text) throws XPathException {
        send(writer -> writer.writeComment(text));
    }

    @Override
    public void writeProcessingInstruction(String target, UnicodeString data) throws XPathException {
        send(writer -> writer.writeProcessingInstruction(target, data));
    }

    @Override
    public void finish() throws XPathException {
        selectWriter("xml").finish();
    }

    private void send(Event event) throws XPathException {
        if (delegate == null) {
            bufferedEvents.add(event);
        } else {
            event.sendTo(delegate);
        }
    }

    /** Only the first call creates a writer; later calls ignore {@code method}. */
    @CanIgnoreReturnValue
    private ResultWriter selectWriter(String method) throws XPathException {
        if (delegate == null) {
            delegate = writerFactory.createWriter(method);
            for (Event event : bufferedEvents) {
                event.sendTo(delegate);
            }
        }
        return delegate;
    }
}
