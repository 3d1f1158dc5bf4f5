package dev.platen.xml.saxon;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.io.IOException;
import java.io.InputStream;
import net.sf.saxon.om.NodeInfo;
import org.xml.sax.ContentHandler;

/**
 * The result of a stylesheet chain, evaluated lazily: the last stylesheet runs when the result is written, so that it
 * streams into its destination without a tree. Single-use.
 */
public final class ChainResult {

    private final StylesheetStepXsltController lastStep;
    private final NodeInfo input;
    private final Transformation.Parameters parameters;

    ChainResult(StylesheetStepXsltController lastStep, NodeInfo input, Transformation.Parameters parameters) {
        this.lastStep = lastStep;
        this.input = input;
        this.parameters = parameters;
    }

    /**
     * Serializes the result as the last stylesheet's {@code xsl:output} specifies.
     *
     * @return the result's media type, with its charset
     * @throws DiagnosticException if the stylesheet fails, after which {@code out} may contain a partial result
     */
    public String writeMarkup(OutputBuffer out) {
        return lastStep.transformToBytes(input, parameters, out);
    }

    /**
     * Sends the result to {@code handler}, whose locator is the stylesheet instruction that produced the current node.
     *
     * @throws DiagnosticException if the stylesheet fails
     */
    public void writeEvents(ContentHandler handler) {
        lastStep.transformToEvents(input, parameters, handler);
    }

    /**
     * Opens a file that the result refers to by the absolute {@code uri}, and records it as a dependency.
     *
     * @throws IOException with a message for the author, if the file is missing or outside the access scope
     */
    public InputStream openResource(String uri) throws IOException {
        return lastStep.openResource(uri);
    }

    /** Whether the transformation was cancelled. Also a checkpoint for the heap limit. */
    public boolean isCancelled() {
        return lastStep.isCancelled();
    }

    public String getStylesheetPath() {
        return lastStep.getStylesheetPath();
    }
}
