package dev.platen.cache;

import dev.platen.memory.PeriodicTasks;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;

/** Schedules a cache's maintenance and file polling. */
public final class CacheMaintenanceScheduler implements AutoCloseable {

    private static final Duration MAINTENANCE_INTERVAL = Duration.ofMillis(100);
    private static final Duration FILE_POLL_INTERVAL = Duration.ofMillis(250);

    /**
     * Each run is followed by a delay of this many times its duration, which bounds CPU use for any number of files.
     */
    private static final int DELAY_FACTOR = 5;

    private final ScheduledExecutorService executor =
            Executors.newScheduledThreadPool(2, LoadExecutors.createDaemonThreadFactory("cache-maintenance-"));

    public CacheMaintenanceScheduler(RepopulatingCache cache) {
        scheduleThrottled(cache::runMaintenance, MAINTENANCE_INTERVAL);
        scheduleThrottled(cache::expireChangedEntries, FILE_POLL_INTERVAL);
    }

    private void scheduleThrottled(Runnable task, Duration minDelay) {
        AtomicLong nextRunNanos = new AtomicLong(System.nanoTime());
        Runnable throttledTask = () -> {
            long startNanos = System.nanoTime();
            if (startNanos - nextRunNanos.get() >= 0) {
                task.run();
                nextRunNanos.set(startNanos + (1 + DELAY_FACTOR) * (System.nanoTime() - startNanos));
            }
        };
        PeriodicTasks.scheduleWithFixedDelay(executor, throttledTask, Duration.ZERO, minDelay);
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
