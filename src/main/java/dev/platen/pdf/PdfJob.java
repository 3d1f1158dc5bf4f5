package dev.platen.pdf;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.pdf.fonts.LayoutMonitor;
import dev.platen.xml.SiteUri;
import dev.platen.xml.saxon.ChainResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.fop.apps.FOUserAgent;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.w3c.dom.Document;
import org.xml.sax.Locator;

/**
 * The state of one PDF in progress: the files that it may read, the stylesheet location being formatted, and its first
 * failure. It is bound to the rendering thread, because FOP's and Batik's extension points receive no context.
 *
 * <p>Both libraries catch many exceptions and continue with a blank. A failure is therefore recorded here, and thrown
 * again at the next checkpoint.
 */
final class PdfJob implements LayoutMonitor, AutoCloseable {

    /** Relative URIs in XSL-FO are resolved against the site root. */
    static final String BASE_URI = SiteUri.of("");

    private static final ThreadLocal<@Nullable PdfJob> CURRENT = new ThreadLocal<>();

    private final ChainResult result;
    private final IdentityHashMap<Document, Locator> inlineSvgLocations = new IdentityHashMap<>();
    private @Nullable FOUserAgent userAgent;
    private @Nullable Locator location;
    private @Nullable DiagnosticException failure;
    private int nonImageReadCount;

    private PdfJob(ChainResult result) {
        this.result = result;
    }

    static PdfJob start(ChainResult result) {
        PdfJob job = new PdfJob(result);
        CURRENT.set(job);
        return job;
    }

    static PdfJob getCurrent() {
        return requireNonNull(CURRENT.get(), "no PDF is being rendered on this thread");
    }

    @Override
    public void close() {
        CURRENT.remove();
    }

    void setUserAgent(FOUserAgent userAgent) {
        this.userAgent = userAgent;
    }

    FOUserAgent getUserAgent() {
        return requireNonNull(userAgent);
    }

    /** Sets the location of later failures, unless {@code locator} is null. */
    void setLocation(@Nullable Locator locator) {
        if (locator != null) {
            location = locator;
        }
    }

    /** FOP paints an SVG document long after its element was read, and without that element's location. */
    Map<Document, Locator> getInlineSvgLocations() {
        return inlineSvgLocations;
    }

    /** Reads a file in the stylesheet's access scope, and records it as a dependency of the page. */
    InputStream openResource(String uri) {
        try (InputStream in = result.openResource(uri)) {
            nonImageReadCount++;
            return new ByteArrayInputStream(in.readAllBytes());
        } catch (IOException e) {
            throw fail("the PDF needs a file that cannot be read: " + e.getMessage());
        }
    }

    /** Reports that the resource opened last is an image. */
    void countImageRead() {
        nonImageReadCount--;
    }

    /** False if the job read another kind of file, such as a color profile, which a factory caches permanently. */
    boolean hasReadOnlyImages() {
        return nonImageReadCount <= 0;
    }

    @Override
    public void checkCancelled() {
        throwIfFailed();
        if (result.isCancelled()) {
            throw fail("the PDF layout was stopped here, at platen.render.timeout");
        }
    }

    void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public DiagnosticException fail(String message) {
        if (failure == null) {
            failure = new DiagnosticException(createDiagnostic(location, message));
        }
        return failure;
    }

    DiagnosticException fail(Exception exception) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(exception);
        return fail(requireNonNullElse(
                cause.getMessage(), "FOP failed with " + cause.getClass().getSimpleName()));
    }

    /** Returns a diagnostic at {@code locator}, or at the current location if that is null. */
    Diagnostic createDiagnostic(@Nullable Locator locator, String fopMessage) {
        String message = SiteUri.replaceUrisWithPaths(fopMessage
                        .replaceAll("\\((See position [^)]*|No context info available)\\)", "")
                        .replaceFirst("^(site|public):\\S*:-?\\d+:-?\\d+: ", ""))
                .replaceAll("\\s+", " ")
                .strip();
        Locator position = locator == null ? location : locator;
        String file = position == null ? null : SiteUri.toSitePath(position.getSystemId());
        return position == null || file == null
                ? Diagnostic.inFile(result.getStylesheetPath(), message)
                : new Diagnostic(file, position.getLineNumber(), position.getColumnNumber(), message);
    }
}
