package dev.platen.render;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;

/** A temporary failure to render, reported to the client as 503. The message is for the operator. */
public final class RenderUnavailableException extends RuntimeException {

    private final boolean renderAborted;
    private final @Nullable Diagnostic location;

    private RenderUnavailableException(String message) {
        this(message, false, null);
    }

    private RenderUnavailableException(String message, boolean renderAborted, @Nullable Diagnostic location) {
        super(message, null, false, false);
        this.renderAborted = renderAborted;
        this.location = location;
    }

    /** Locates the failure where the render was cancelled, or else in the file {@code page}. */
    public Diagnostic toDiagnostic(String page) {
        return location == null ? Diagnostic.inFile(page, String.valueOf(getMessage())) : location;
    }

    /** True if a running render was aborted; false if the pool rejected the request, which the pool logs itself. */
    public boolean isRenderAborted() {
        return renderAborted;
    }

    public static RenderUnavailableException waitTimedOut(
            Duration maxWait, int activeCount, int max, int waitingCount) {
        return new RenderUnavailableException(
                "Timed out after %s waiting for a renderer (active=%d, max=%d, waiting=%d). Look for slow pages or raise platen.renderers.max."
                        .formatted(formatDuration(maxWait), activeCount, max, waitingCount));
    }

    public static RenderUnavailableException overloaded(int activeCount, int max, int waitingCount) {
        return new RenderUnavailableException(
                "Rejected a request because the renderers are overloaded (active=%d, max=%d, waiting=%d). Look for slow pages or add nodes."
                        .formatted(activeCount, max, waitingCount));
    }

    static RenderUnavailableException timedOut(
            String page, String property, Duration timeout, DiagnosticException cause) {
        return new RenderUnavailableException(
                "%s took longer than %s (%s): %s"
                        .formatted(page, property, formatDuration(timeout), cause.formatWithTraces()),
                /* renderAborted= */ true,
                cause.getDiagnostics()
                        .get(0)
                        .withMessage(
                                "the render took longer than %s (%s)".formatted(property, formatDuration(timeout))));
    }

    static RenderUnavailableException heapExhausted(String page, HeapExhaustedException cause) {
        String activity = cause.getFile().equals(page) ? "" : " while loading " + cause.getFile();
        return new RenderUnavailableException(
                "%s was aborted%s: %s".formatted(page, activity, cause.getMessage()), /* renderAborted= */ true, null);
    }

    static RenderUnavailableException resultDocumentsBusy(String page, String reason) {
        return new RenderUnavailableException(
                "Rejected a request for a result document of %s: %s".formatted(page, reason),
                /* renderAborted= */ true,
                null);
    }

    public static RenderUnavailableException interrupted() {
        return new RenderUnavailableException("Interrupted while waiting for a renderer.");
    }

    private static String formatDuration(Duration duration) {
        return DurationStyle.SIMPLE.print(
                duration, duration.toMillisPart() == 0 ? ChronoUnit.SECONDS : ChronoUnit.MILLIS);
    }
}
