package dev.platen.xml.saxon.xslt1;

import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.xml.transform.OutputKeys;
import net.sf.saxon.event.ProxyReceiver;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.str.EmptyUnicodeString;
import net.sf.saxon.str.StringView;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.SchemaType;
import net.sf.saxon.value.Whitespace;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@code disable-output-escaping} for XSLT 1.0, where it is preserved in a variable. Saxon's trees cannot
 * store the flag, so raw text is enclosed in two marker processing instructions until it reaches this filter. Their
 * names are random, so a document cannot disable escaping. A second pass may separate the markers from their text, so
 * the end marker contains the text's length, and text of any other length is escaped.
 *
 * <p>With {@code dropsDoctype}, also drops a doctype that is written as raw text if the serializer writes a doctype itself.
 */
public final class DisableOutputEscapingFilter extends ProxyReceiver {

    static final String START = "raw-" + UUID.randomUUID();
    static final String END = START + "-end";

    private static final Pattern DOCTYPE = Pattern.compile("(?i)\\s*<!DOCTYPE[^>\\[]*>\\s*");

    private final Properties outputProperties;

    /** The text after a start marker, buffered until the next event shows whether it is raw. */
    private @Nullable UnicodeString bufferedText;

    /** The leading raw text and whitespace. Null once other content is written. */
    private @Nullable StringBuilder prolog;

    public DisableOutputEscapingFilter(Receiver next, Properties outputProperties, boolean dropsDoctype) {
        super(next);
        this.prolog = dropsDoctype ? new StringBuilder() : null;
        this.outputProperties = outputProperties;
    }

    @Override
    public void processingInstruction(String target, UnicodeString data, Location location, int options)
            throws XPathException {
        flushBufferedText(bufferedText != null
                && target.equals(END)
                && data.toString().equals(Long.toString(bufferedText.length())));
        if (target.equals(START)) {
            bufferedText = EmptyUnicodeString.getInstance();
        } else if (!target.equals(END)) {
            super.processingInstruction(target, data, location, options);
        }
    }

    @Override
    public void comment(UnicodeString text, Location location, int options) throws XPathException {
        flushBufferedText(false);
        super.comment(text, location, options);
    }

    @Override
    public void characters(UnicodeString text, Location location, int options) throws XPathException {
        if (bufferedText == null) {
            write(text, false, location, options);
        } else {
            bufferedText = bufferedText.isEmpty() ? text : bufferedText.concat(text);
        }
    }

    private void flushBufferedText(boolean raw) throws XPathException {
        if (bufferedText != null) {
            UnicodeString text = bufferedText;
            bufferedText = null;
            write(text, raw, Loc.NONE, ReceiverOption.NONE);
        }
    }

    private void write(UnicodeString text, boolean raw, Location location, int options) throws XPathException {
        if (prolog != null && (raw || Whitespace.isAllWhite(text))) {
            prolog.append(text);
            return;
        }
        endProlog(false);
        super.characters(text, location, raw ? options | ReceiverOption.DISABLE_ESCAPING : options);
    }

    @Override
    public void startElement(
            NodeName name,
            SchemaType type,
            AttributeMap attributes,
            NamespaceMap namespaces,
            Location location,
            int options)
            throws XPathException {
        flushBufferedText(false);
        if (prolog != null) {
            endProlog(serializerWritesDoctype(name));
        }
        super.startElement(name, type, attributes, namespaces, location, options);
    }

    @Override
    public void endElement() throws XPathException {
        flushBufferedText(false);
        super.endElement();
    }

    @Override
    public void endDocument() throws XPathException {
        flushBufferedText(false);
        endProlog(false);
        super.endDocument();
    }

    @Override
    public void close() throws XPathException {
        flushBufferedText(false);
        endProlog(false);
        super.close();
    }

    private boolean serializerWritesDoctype(NodeName root) {
        String method = outputProperties.getProperty(
                OutputKeys.METHOD, root.getNamespaceUri().isEmpty() ? "html" : "xml");
        return outputProperties.getProperty(OutputKeys.DOCTYPE_SYSTEM) != null
                || (!method.equals("xml")
                        && !method.equals("text")
                        && root.getLocalPart().equalsIgnoreCase("html"));
    }

    private void endProlog(boolean dropDoctype) throws XPathException {
        if (prolog != null) {
            String text = dropDoctype ? DOCTYPE.matcher(prolog).replaceFirst("") : prolog.toString();
            prolog = null;
            if (!text.isEmpty()) {
                super.characters(StringView.of(text), Loc.NONE, ReceiverOption.DISABLE_ESCAPING);
            }
        }
    }
}
