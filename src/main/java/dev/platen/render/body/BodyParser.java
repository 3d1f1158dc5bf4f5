package dev.platen.render.body;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.validation.InvalidDocumentException;
import dev.platen.validation.ValidationReport;
import dev.platen.validation.Violation;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.JsonXmlReader;
import dev.platen.xml.saxon.DocumentNames;
import dev.platen.xml.saxon.NamePoolLimiter;
import dev.platen.xml.saxon.WhitespaceRule;
import dev.platen.xml.saxon.XmlEngine;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.XdmNode;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import org.xml.sax.InputSource;
import org.xml.sax.XMLReader;

/**
 * Parses a client's document, with no access to files or the network.
 *
 * <p>A document whose names Saxon already has is parsed once. At the first new name the parse is abandoned, and the
 * whole document is scanned without building a tree, so that a rejected document interns no name.
 *
 * @param cancelled whether the render has exceeded its timeout
 */
public record BodyParser(BodyDocument body, XmlEngine engine, BooleanSupplier cancelled) {

    private static final String NAME = "request body";

    /** Platen's and Woodstox's messages for an exceeded limit. Woodstox has no exception class for one. */
    private static final Pattern LIMIT_MESSAGE = Pattern.compile("than the limit of \\d|limit \\(\\d+\\) exceeded");

    private static final class NewNameException extends RuntimeException {
        private static final long serialVersionUID = 1;

        NewNameException() {
            super(null, null, false, false);
        }
    }

    /**
     * Returns the document's tree.
     *
     * @throws InvalidDocumentException 400 if it is malformed, 413 if it exceeds a limit
     * @throws ResponseStatusException 503 if there is no capacity for its names, or the render is cancelled
     */
    public XdmNode parseDocument(WhitespaceRule whitespaceRule, boolean lineNumbering) {
        try {
            try {
                return engine.parse(
                        openInput(),
                        NAME,
                        createReader(new DocumentNames(engine), true),
                        whitespaceRule,
                        lineNumbering);
            } catch (NewNameException e) {
                admitNames();
                return engine.parse(
                        openInput(),
                        NAME,
                        createReader(new DocumentNames(engine), false),
                        whitespaceRule,
                        lineNumbering);
            }
        } catch (DiagnosticException e) {
            throw createRejection(e.getDiagnostics().get(0));
        } catch (CharacterCodingException e) {
            throw createRejection(Diagnostic.inFile(NAME, "the text is not in " + getJsonCharset()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void admitNames() throws IOException {
        DocumentNames names = new DocumentNames(engine);
        XmlEngine.scan(openInput(), NAME, createReader(names, false));
        if (!names.tryAdmit(body.sender())) {
            throw createNameCapacityException();
        }
    }

    private XMLReader createReader(DocumentNames names, boolean abortsAtNewName) {
        XMLReader parser = body.json() ? new JsonXmlReader() : BoundedXmlReader.createForRequestBody();
        return new BodyLimitFilter(parser, body.content().getSize(), names, () -> {
            checkResources();
            if (abortsAtNewName && names.hasNewNames()) {
                throw new NewNameException();
            }
        });
    }

    private void checkResources() {
        HeapGuard.checkHeap();
        if (cancelled.getAsBoolean()) {
            throw new ResponseStatusException(
                    HttpStatus.SERVICE_UNAVAILABLE, "The document was not parsed within the render timeout.");
        }
    }

    /** The parser reports no event while it reads a DTD or one long token, so each read is a checkpoint too. */
    private InputStream openContent() throws IOException {
        return new FilterInputStream(body.content().openStream()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                checkResources();
                return super.read(buffer, offset, length);
            }
        };
    }

    private InputSource openInput() throws IOException {
        if (body.json()) {
            Reader text = new BufferedReader(
                    new InputStreamReader(openContent(), getJsonCharset().newDecoder()));
            // RFC 8259 lets a parser ignore a byte order mark.
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            return new InputSource(text);
        }
        InputSource input = new InputSource(openContent());
        input.setEncoding(body.charset() == null ? null : body.charset().name());
        return input;
    }

    private Charset getJsonCharset() {
        return requireNonNullElse(body.charset(), UTF_8);
    }

    private ResponseStatusException createRejection(Diagnostic error) {
        if (error.message().contains(NamePoolLimiter.LIMIT_MESSAGE)) {
            return createNameCapacityException();
        }
        ValidationReport report = new ValidationReport(
                List.of(new Violation(error.line(), error.column(), "", error.message(), null)), List.of(), false);
        return LIMIT_MESSAGE.matcher(error.message()).find()
                ? new InvalidDocumentException(HttpStatus.CONTENT_TOO_LARGE, "The document exceeds a limit.", report)
                : new InvalidDocumentException(
                        HttpStatus.BAD_REQUEST,
                        "The document is not well-formed " + (body.json() ? "JSON." : "XML."),
                        report);
    }

    private static ResponseStatusException createNameCapacityException() {
        return new ResponseStatusException(
                HttpStatus.SERVICE_UNAVAILABLE, "The server has no capacity for the document's new names yet. Retry.");
    }
}
