package dev.platen.cache;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;

/**
 * When the entries of a {@link CacheRegion} expire and are removed.
 *
 * @param ttl the time to live; zero disables caching, and null disables expiry by age
 * @param idle how long an unread entry is retained
 * @param retry the delay between a failed load and the next attempt
 * @param maxStale how long a value is served after it expires; null for no limit
 */
public record ExpiryPolicy(
        @Nullable Duration ttl,
        @Nullable CronExpression cron,
        ZoneId zone,
        Duration idle,
        Duration retry,
        @Nullable Duration maxStale) {

    static final long NEVER = Long.MAX_VALUE;

    public boolean isCachingDisabled() {
        return ttl != null && ttl.isZero();
    }

    /**
     * Returns the expiry time. All times are epoch milliseconds. {@code cron} is evaluated from {@code loadStarted},
     * because a load that was in flight at the scheduled time may have missed the scheduled update.
     */
    long computeExpiry(long loadStarted, long loadEnded) {
        ZonedDateTime next = cron == null
                ? null
                : cron.next(Instant.ofEpochMilli(loadStarted).atZone(zone));
        return Math.min(
                ttl == null ? NEVER : loadEnded + ttl.toMillis(),
                next == null ? NEVER : next.toInstant().toEpochMilli());
    }
}
