package dev.platen.inspection;

import static java.util.Objects.requireNonNull;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.render.RenderUnavailableException;
import dev.platen.render.RenderedPage;
import dev.platen.site.Generation;
import dev.platen.xml.saxon.Inspection;
import dev.platen.xml.saxon.ProfileEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ResponseStatusException;

/**
 * The outcome of an inspected render. If it failed, {@code inspection} has what was recorded up to the failure.
 *
 * @param page null if there is a {@code failure}
 * @param duration includes loading the page's data
 */
public record InspectionReport(
        Generation generation,
        Inspection inspection,
        @Nullable RenderedPage page,
        @Nullable RuntimeException failure,
        List<ProfileEntry> profile,
        Duration duration) {

    private static final int MAX_PROFILED_RENDERS = 3;
    private static final Duration MAX_PROFILING_TIME = Duration.ofSeconds(1);

    /** Calls {@code render}, which must set the given inspection on its render input. A profile takes several calls. */
    public static InspectionReport record(
            Generation generation, Inspection.Level level, Function<Inspection, RenderedPage> render) {
        Inspection inspection = new Inspection(generation.xmlCache().getEngine(), level);
        InspectionReport latest = recordOnce(generation, inspection, render);
        if (level != Inspection.Level.PROFILE) {
            return latest;
        }
        // The first render also compiled the stylesheets. Any render may be distorted by a pause of its thread.
        InspectionReport fastest = latest;
        Duration elapsed = Duration.ZERO;
        for (int count = 0;
                count < MAX_PROFILED_RENDERS && latest.failure == null && elapsed.compareTo(MAX_PROFILING_TIME) < 0;
                count++) {
            latest = recordOnce(generation, inspection, render);
            elapsed = elapsed.plus(latest.duration);
            if (count == 0 || latest.failure != null || latest.duration.compareTo(fastest.duration) < 0) {
                fastest = latest;
            }
        }
        return new InspectionReport(
                generation, inspection, latest.page, latest.failure, fastest.profile, fastest.duration);
    }

    private static InspectionReport recordOnce(
            Generation generation, Inspection inspection, Function<Inspection, RenderedPage> render) {
        long startNanos = System.nanoTime();
        RenderedPage page = null;
        RuntimeException failure = null;
        try {
            page = render.apply(inspection);
        } catch (DiagnosticException | RenderUnavailableException | ResponseStatusException e) {
            failure = e;
        }
        Duration duration = Duration.ofNanos(System.nanoTime() - startNanos);
        return new InspectionReport(generation, inspection, page, failure, inspection.getProfile(), duration);
    }

    /** Returns the page, or throws the failure. */
    public RenderedPage getPageOrThrow() {
        if (page == null) {
            throw requireNonNull(failure);
        }
        return page;
    }

    /** Returns the output of {@code xsl:message} and {@code trace()}, each with its location. */
    public List<String> formatMessages() {
        List<String> lines = new ArrayList<>();
        inspection.getMessages().forEach(message -> lines.add(formatLocation(message) + ": " + message.message()));
        if (inspection.getOmittedMessageCount() > 0) {
            lines.add("%d more messages are omitted; the limit is %d."
                    .formatted(inspection.getOmittedMessageCount(), Inspection.MAX_MESSAGE_COUNT));
        }
        return lines;
    }

    /** Such as {@code xsl/site.xsl:12}. */
    public String formatLocation(Diagnostic location) {
        return formatPath(location.file()) + ":" + location.line();
    }

    public String formatPath(String path) {
        return generation.toDisplayPath(path);
    }

    /** Returns the parameters that any step declares, by name. */
    public List<InspectedParameter> getParameters() {
        return InspectedParameter.listParameters(inspection);
    }

    public static String formatMillis(long nanos) {
        return String.format(Locale.ROOT, "%.2f", nanos / 1e6);
    }
}
