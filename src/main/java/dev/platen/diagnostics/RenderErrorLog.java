package dev.platen.diagnostics;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Counts failed renders by location, and retains the {@link #MAX_GROUPS} that failed last. Thread-safe. */
@Component
public final class RenderErrorLog implements ErrorGroup.Provider {

    static final int MAX_GROUPS = 100;

    private static final int MAX_MESSAGE_LENGTH = 1_000;

    private record Location(String file, int line, int column) {}

    private final Clock clock;

    /** In the order of the last occurrence, oldest first. */
    @GuardedBy("this")
    private final Map<Location, ErrorGroup> groups = new LinkedHashMap<>();

    RenderErrorLog(Clock clock) {
        this.clock = clock;
    }

    /** Records {@code diagnostic}, which must contain no value from a request, for the page at the path {@code page}. */
    public synchronized void recordError(Diagnostic diagnostic, @Nullable String page, long generation) {
        Location location = new Location(diagnostic.file(), diagnostic.line(), diagnostic.column());
        ErrorGroup previous = groups.remove(location);
        List<String> pages = Stream.concat(
                        Stream.ofNullable(page), previous == null ? Stream.empty() : previous.pages().stream())
                .distinct()
                .limit(ErrorGroup.MAX_PAGES)
                .toList();
        Diagnostic truncated = diagnostic.message().length() <= MAX_MESSAGE_LENGTH
                ? diagnostic
                : diagnostic.withMessage(diagnostic.message().substring(0, MAX_MESSAGE_LENGTH) + "…");
        long count = previous == null ? 1 : previous.count() + 1;
        groups.put(location, new ErrorGroup("render", truncated, null, pages, count, clock.instant(), generation));
        if (groups.size() > MAX_GROUPS) {
            groups.remove(groups.keySet().iterator().next());
        }
    }

    @Override
    public synchronized List<ErrorGroup> getErrorGroups() {
        return List.copyOf(groups.values());
    }
}
