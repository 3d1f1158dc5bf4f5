package dev.platen.sources.loader;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * Decides whether a response means that the resource does not exist. A 404 that is neither JSON nor XML may come from a
 * proxy during a deployment, so it replaces a loaded value only after a grace period. Thread-safe.
 */
final class NotFoundPolicy {

    private static final Duration GRACE_PERIOD = Duration.ofMinutes(5);

    private final Clock clock;

    /** Keyed by identity, so a successful load, which replaces the value, resets the period. */
    private final Cache<SourceValue, Instant> firstNotFoundAt =
            Caffeine.newBuilder().weakKeys().build();

    NotFoundPolicy(Clock clock) {
        this.clock = clock;
    }

    boolean isResourceAbsent(UpstreamResponse response, @Nullable SourceValue previous) {
        if (response.status() != HttpStatus.NOT_FOUND.value()) {
            return response.status() == HttpStatus.GONE.value();
        }
        if (previous == null || !previous.found() || response.getMediaType().matches(".*/(?!xhtml).*(json|xml)")) {
            return true;
        }
        Instant now = clock.instant();
        return !now.isBefore(firstNotFoundAt.get(previous, unused -> now).plus(GRACE_PERIOD));
    }
}
