package dev.platen.proxy;

import dev.platen.memory.PeriodicTasks;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Cancels the exchanges whose deadline has passed. A socket timeout restarts with each byte and does not apply to
 * writes, so it bounds neither a dripping response nor an upload that the upstream does not read.
 */
final class UpstreamWatchdog implements AutoCloseable {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final Set<UpstreamExchange> exchanges = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor executor =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("upstream-watchdog-"));
    private final AtomicBoolean started = new AtomicBoolean();

    void watchExchange(UpstreamExchange exchange) {
        if (!started.get() && started.compareAndSet(false, true)) {
            PeriodicTasks.scheduleWithFixedDelay(
                    executor, () -> exchanges.forEach(UpstreamExchange::poll), POLL_INTERVAL, POLL_INTERVAL);
        }
        exchanges.add(exchange);
    }

    void unwatchExchange(UpstreamExchange exchange) {
        exchanges.remove(exchange);
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
