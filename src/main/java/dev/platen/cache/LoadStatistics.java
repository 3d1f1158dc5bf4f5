package dev.platen.cache;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts and logs the loads of one region. Its monitor guards all fields, and no other monitor is acquired under it.
 */
public final class LoadStatistics {

    private static final Logger log = LoggerFactory.getLogger(LoadStatistics.class);

    /** Suppresses repeated messages: an outage fails every key at every retry with the same error. */
    private static final Duration LOG_REPEAT_INTERVAL = Duration.ofMinutes(1);

    private final String name;
    private final Clock clock;
    private final Map<RemovalReason, Long> removals = new EnumMap<>(RemovalReason.class);
    private long loadCount;
    private long failureCount;
    private long errorCount;
    private long totalNanos;
    private boolean lastFailed;
    private CacheRegionStatus.@Nullable Failure lastError;
    private Instant loggedAt = Instant.MIN;

    LoadStatistics(String name, Clock clock) {
        this.name = name;
        this.clock = clock;
    }

    synchronized void recordSuccess(long elapsedNanos, @Nullable String warning) {
        loadCount++;
        totalNanos += elapsedNanos;
        lastFailed = false;
        if (warning != null) {
            recordError(warning);
        }
    }

    synchronized void recordFailure(long elapsedNanos, String message) {
        loadCount++;
        failureCount++;
        totalNanos += elapsedNanos;
        lastFailed = true;
        recordError(message);
    }

    synchronized void recordError(String message) {
        errorCount++;
        Instant now = clock.instant();
        if (lastError == null
                || !lastError.message().equals(message)
                || now.isAfter(loggedAt.plus(LOG_REPEAT_INTERVAL))) {
            log.warn("Loading \"{}\": {}", name, message);
            loggedAt = now;
        }
        lastError = new CacheRegionStatus.Failure(now, message);
    }

    synchronized void recordRemoval(RemovalReason reason) {
        removals.merge(reason, 1L, Long::sum);
    }

    /** The number of completed loads, successful or failed. */
    public synchronized long getLoadCount() {
        return loadCount;
    }

    public synchronized long getFailureCount() {
        return failureCount;
    }

    /** The number of failed loads, rejected loads and loads with a warning. */
    public synchronized long getErrorCount() {
        return errorCount;
    }

    public synchronized long getTotalNanos() {
        return totalNanos;
    }

    public synchronized long getRemovalCount(RemovalReason reason) {
        return removals.getOrDefault(reason, 0L);
    }

    synchronized boolean hasLastLoadFailed() {
        return lastFailed;
    }

    public synchronized CacheRegionStatus.@Nullable Failure getLastError() {
        return lastError;
    }
}
