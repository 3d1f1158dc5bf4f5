package dev.platen.memory;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Runs background loops on Spring's {@link ConcurrentTaskScheduler}, with an error handler that keeps a loop scheduled
 * after any failure. Each caller supplies its executor, so that a loop that blocks cannot delay another.
 */
public final class PeriodicTasks {

    private static final Logger log = LoggerFactory.getLogger(PeriodicTasks.class);

    private PeriodicTasks() {}

    /** Creates an executor with one daemon thread. */
    public static ScheduledExecutorService createDaemonExecutor(String threadNamePrefix) {
        CustomizableThreadFactory threadFactory = new CustomizableThreadFactory(threadNamePrefix);
        threadFactory.setDaemon(true);
        return Executors.newSingleThreadScheduledExecutor(threadFactory);
    }

    /** Runs {@code task} until {@code executor} is shut down, with {@code delay} between two runs. */
    public static void scheduleWithFixedDelay(
            ScheduledExecutorService executor, Runnable task, Duration initialDelay, Duration delay) {
        Runnable taskUnlessHalting = () -> {
            if (!FatalErrorHandler.isHalting()) {
                task.run();
            }
        };
        ConcurrentTaskScheduler scheduler = new ConcurrentTaskScheduler(executor);
        scheduler.setErrorHandler(PeriodicTasks::logFailure);
        Future<?> unused = scheduler.scheduleWithFixedDelay(
                taskUnlessHalting, scheduler.getClock().instant().plus(initialDelay), delay);
    }

    private static void logFailure(Throwable failure) {
        try {
            log.error("A periodic task failed; it remains scheduled", failure);
        } catch (OutOfMemoryError e) {
            // Logging allocates too, and its failure must not cancel the task.
        }
    }
}
