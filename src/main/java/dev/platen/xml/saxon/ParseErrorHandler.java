package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.XmlLimits;
import java.util.List;
import javax.xml.transform.sax.SAXSource;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** Records the fatal error of a parse with its location, which Saxon would report only as part of the message. */
final class ParseErrorHandler extends DefaultHandler {

    private final String file;
    private @Nullable Diagnostic diagnostic;

    ParseErrorHandler(String file) {
        this.file = file;
    }

    SAXSource attachTo(InputSource input, XMLReader parser) {
        parser.setErrorHandler(this);
        return new SAXSource(parser, input);
    }

    @Override
    public void fatalError(SAXParseException error) throws SAXException {
        diagnostic = locateError(error);
        throw error;
    }

    List<Diagnostic> toDiagnostics(List<SAXParseException> errors) {
        return errors.stream().map(this::locateError).toList();
    }

    private Diagnostic locateError(SAXParseException error) {
        Location location = new Loc(error.getSystemId(), error.getLineNumber(), error.getColumnNumber());
        String message = clarifyMessage(String.valueOf(error.getMessage()));
        return error.getSystemId() == null
                ? new Diagnostic(file, error.getLineNumber(), error.getColumnNumber(), message)
                : SaxonDiagnostics.atLocation(location, file, message);
    }

    @Nullable
    Diagnostic getDiagnostic() {
        return diagnostic;
    }

    Diagnostic toDiagnostic(XPathException failure) {
        return diagnostic != null
                ? diagnostic
                : SaxonDiagnostics.atLocation(failure.getLocator(), file, String.valueOf(failure.getMessage()));
    }

    /** Adds the likely cause to the parser's least clear messages. */
    private static String clarifyMessage(String message) {
        if (message.contains("mangled UTF-8 BOM")) {
            return "the file starts with a UTF-8 byte order mark, but its XML declaration names another encoding;"
                    + " declare encoding=\"UTF-8\"";
        }
        if (message.startsWith("Illegal processing instruction target")) {
            return "the XML declaration must be the very first thing in the file; remove what precedes it";
        }
        if (message.startsWith("Undeclared general entity")) {
            return message
                    + ". Write the character itself or its number, as in &#160;, or declare the entity in the DOCTYPE";
        }
        if (message.contains("in prolog; expected '<'")) {
            return "text precedes the root element, or the file is not in the encoding that it declares";
        }
        if (message.startsWith("Maximum document characters")) {
            return "the entities expand to more than the limit of " + XmlLimits.MAX_ENTITY_CHARACTERS + " characters";
        }
        return message;
    }
}
