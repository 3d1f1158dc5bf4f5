package dev.platen.sources.loader;

import dev.platen.cache.LoadException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Suspends all requests of one source for the period in the upstream's Retry-After. The cache's retry delay is
 * insufficient: it applies to one entry, and {@code ttl="0"} caches no entry. Thread-safe.
 */
final class UpstreamBackoff {

    private final Clock clock;
    private Instant resumeAt = Instant.MIN;

    UpstreamBackoff(Clock clock) {
        this.clock = clock;
    }

    synchronized void suspendRequests(Duration delay) {
        Instant requested = clock.instant().plus(delay);
        if (!delay.isZero() && requested.isAfter(resumeAt)) {
            resumeAt = requested;
        }
    }

    synchronized void requireNotSuspended() {
        Instant now = clock.instant();
        if (now.isBefore(resumeAt)) {
            throw new LoadException(
                    "the upstream's Retry-After suspends requests until " + resumeAt, Duration.between(now, resumeAt));
        }
    }
}
