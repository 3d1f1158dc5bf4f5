package dev.platen.diagnostics;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The occurrences of run-time errors at one location. It contains no value from a request.
 *
 * @param kind {@code render} or {@code source}
 * @param diagnostic the latest occurrence
 * @param source the name of the source that failed to load
 * @param pages the templates or documents of the affected pages; at most {@link #MAX_PAGES}
 * @param count the number of failed requests, or of failed loads of a source
 * @param generation the generation in which it last occurred
 */
public record ErrorGroup(
        String kind,
        @JsonUnwrapped Diagnostic diagnostic,
        @JsonInclude(NON_NULL) @Nullable String source,
        List<String> pages,
        long count,
        Instant lastAt,
        long generation) {

    public static final int MAX_PAGES = 10;

    /** A feature that contributes to {@code /actuator/errors}. */
    @FunctionalInterface
    public interface Provider {
        List<ErrorGroup> getErrorGroups();
    }
}
