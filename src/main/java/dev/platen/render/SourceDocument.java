package dev.platen.render;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.validation.InvalidDocumentException;
import dev.platen.validation.ValidationReport;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.XmlDocumentProvider;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.WhitespaceRule;
import java.util.List;
import net.sf.saxon.s9api.XdmNode;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/**
 * The first stage of the {@link PagePipeline}: the document to transform, and the stylesheets that apply to it.
 *
 * <p>The methods run in a borrowed {@link Renderer}, under the render timeout and the heap limit, and run again if the
 * render is retried on a deeper stack. They throw {@link DiagnosticException} if a file is invalid, and
 * {@link ResponseStatusException} to reject the request.
 */
public interface SourceDocument {

    /**
     * The stylesheets of one render.
     *
     * @param steps at least one; each transforms the result of the previous one
     * @param accessScope the files that the stylesheets may read
     */
    record StylesheetChain(List<CompiledStylesheet> steps, FileAccessScope accessScope) {}

    /** Returns where this render's documents and stylesheets come from; by default {@code siteXml}. */
    default XmlDocumentProvider selectXmlProvider(XmlDocumentProvider siteXml) {
        return siteXml;
    }

    /** Fetches remote content. Unlike the loading methods, it runs once, before a renderer is borrowed. */
    default void acquireContent() {}

    /** Frees what {@link #acquireContent} fetched, after the render. */
    default void releaseContent() {}

    StylesheetChain loadStylesheets(Transformation transformation);

    /** Returns the document, parsed with the first stylesheet's {@code xsl:strip-space} rule. */
    XdmNode loadDocument(Transformation transformation, WhitespaceRule strippingRule);

    /**
     * Returns the document to validate, which has line numbers and all of its whitespace.
     *
     * @param document the result of {@link #loadDocument}
     */
    default XdmNode loadForValidation(XdmNode document) {
        return document;
    }

    /** Returns the failure for an invalid document; by default 422, since a client sent it. */
    default RuntimeException createValidationFailure(ValidationReport report) {
        return new InvalidDocumentException(HttpStatus.UNPROCESSABLE_CONTENT, "The document is invalid.", report);
    }
}
