package dev.platen.render;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.PageRequest;
import dev.platen.xml.saxon.ChainResult;
import dev.platen.xml.saxon.output.OutputBuffer;

/**
 * The last stage of the {@link PagePipeline}: converts the result of the stylesheet chain to the bytes of the page. It
 * runs in a borrowed {@link Renderer}, under the render timeout and the heap limit.
 */
public interface PageSerializer {

    /** Writes XML, HTML, text or JSON, as {@code xsl:output} specifies. */
    PageSerializer MARKUP = (result, request, out) -> result.writeMarkup(out);

    /**
     * Writes {@code result} to {@code out}, and returns its media type.
     *
     * @throws DiagnosticException if the last stylesheet fails or its result cannot be serialized
     */
    String serialize(ChainResult result, PageRequest request, OutputBuffer out);
}
