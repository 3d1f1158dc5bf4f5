package dev.platen.site.files;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Detects the deletion of a cached file that is not being requested. Without polling, a deletion followed by a creation
 * is indistinguishable from an editor's save by rename, which retains the last valid version.
 */
@Component
@ConditionalOnWebApplication
final class DeletionPoller implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(DeletionPoller.class);

    private static final long MIN_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** The delay after a poll as a multiple of its duration, which limits polling to 2% of one core. */
    private static final int DELAY_FACTOR = 50;

    private final LiveContentFiles content;
    private final ScheduledExecutorService scheduler;

    DeletionPoller(LiveContentFiles content) {
        this.content = content;
        CustomizableThreadFactory threadFactory = new CustomizableThreadFactory("deletion-poller-");
        threadFactory.setDaemon(true);
        scheduler = new ScheduledThreadPoolExecutor(1, threadFactory, new ThreadPoolExecutor.DiscardPolicy());
        schedulePoll(MIN_DELAY_NANOS);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // pollFiles logs its own failures.
    private void schedulePoll(long delayNanos) {
        scheduler.schedule(this::pollFiles, delayNanos, TimeUnit.NANOSECONDS);
    }

    private void pollFiles() {
        long startNanos = System.nanoTime();
        try {
            content.detectDeletions();
        } catch (RuntimeException | Error e) {
            log.error("Polling for deleted files failed; the next poll retries", e);
        } finally {
            schedulePoll(Math.max(MIN_DELAY_NANOS, (System.nanoTime() - startNanos) * DELAY_FACTOR));
        }
    }

    @Override
    public void close() {
        scheduler.shutdownNow();
    }
}
