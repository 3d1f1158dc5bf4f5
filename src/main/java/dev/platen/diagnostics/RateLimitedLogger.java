package dev.platen.diagnostics;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.slf4j.Logger;

/**
 * Logs at most one warning per {@link #MIN_INTERVAL}, with the number suppressed since the previous one. Thread-safe.
 */
public final class RateLimitedLogger {

    private static final Duration MIN_INTERVAL = Duration.ofSeconds(10);

    private final Logger log;
    private final LongSupplier nanoClock;

    @GuardedBy("this")
    private long suppressedUntilNanos;

    @GuardedBy("this")
    private long suppressedCount;

    public RateLimitedLogger(Logger log) {
        this(log, System::nanoTime);
    }

    RateLimitedLogger(Logger log, LongSupplier nanoClock) {
        this.log = log;
        this.nanoClock = nanoClock;
        this.suppressedUntilNanos = nanoClock.getAsLong();
    }

    public synchronized void logWarning(String message) {
        long now = nanoClock.getAsLong();
        if (now - suppressedUntilNanos < 0) {
            suppressedCount++;
            return;
        }
        log.warn("{}{}", message, suppressedCount == 0 ? "" : " (" + suppressedCount + " similar warnings suppressed)");
        suppressedUntilNanos = now + MIN_INTERVAL.toNanos();
        suppressedCount = 0;
    }
}
