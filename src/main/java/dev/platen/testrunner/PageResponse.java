package dev.platen.testrunner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.xml.saxon.NamePoolLimiter;
import dev.platen.xml.saxon.ValueFormatter;
import dev.platen.xml.saxon.XmlEngine;
import java.io.ByteArrayInputStream;
import java.util.List;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.xml.sax.InputSource;

/**
 * The response that a browser would get for a test's request.
 *
 * @param formattingObjects the XSL-FO of a PDF
 * @param cause why the request was rejected or failed; empty otherwise
 * @param messages the output of {@code xsl:message} and {@code trace()}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PageResponse(
        int status,
        HttpHeaders headers,
        byte[] body,
        @Nullable XdmNode formattingObjects,
        String cause,
        List<String> messages) {

    private MediaType getMediaType() {
        return requireNonNullElse(headers.getContentType(), MediaType.TEXT_PLAIN);
    }

    /** Returns the body without a byte order mark, or the XSL-FO of a PDF, whose own text is compressed. */
    String decodeBody() {
        return formattingObjects != null
                ? new ValueFormatter(formattingObjects.getProcessor()).formatValue(formattingObjects)
                : StringUtils.trimLeadingCharacter(
                        new String(body, requireNonNullElse(getMediaType().getCharset(), UTF_8)), '\uFEFF');
    }

    /**
     * Returns the context item of an XPath assertion: a document, a JSON value or a string.
     *
     * @throws dev.platen.diagnostics.DiagnosticException if the body is malformed XML
     */
    XdmItem parseBody(XmlEngine engine) throws SaxonApiException {
        if (formattingObjects != null) {
            return formattingObjects;
        }
        MediaType type = getMediaType();
        String syntax = requireNonNullElse(type.getSubtypeSuffix(), type.getSubtype());
        if (syntax.equals("html")) {
            return HtmlTreeBuilder.parseHtml(decodeBody(), engine);
        }
        if (syntax.equals("xml")) {
            return NamePoolLimiter.runUnlimited(
                    () -> engine.parse(new InputSource(new ByteArrayInputStream(body)), "response"));
        }
        XdmAtomicValue text = new XdmAtomicValue(decodeBody());
        // A context item is required, so the JSON value null stays text.
        return syntax.equals("json")
                ? engine.getProcessor().newXPathCompiler().evaluateSingle("(parse-json(.), .)[1]", text)
                : text;
    }
}
