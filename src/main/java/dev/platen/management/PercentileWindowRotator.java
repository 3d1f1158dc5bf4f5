package dev.platen.management;

import dev.platen.memory.PeriodicTasks;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Keeps the time window of the render time's percentile current on an idle server. Micrometer advances it by at most
 * one window per access, and discards all samples each time. After an idle night, the percentile would be 0 for the
 * next 2,000 accesses.
 */
@Component
class PercentileWindowRotator implements AutoCloseable {

    private final ScheduledExecutorService scheduler;

    @Autowired
    PercentileWindowRotator(MeterRegistry meters) {
        this(meters, Duration.ofSeconds(5));
    }

    PercentileWindowRotator(MeterRegistry meters, Duration interval) {
        scheduler = PeriodicTasks.createDaemonExecutor("percentile-rotator-");
        PeriodicTasks.scheduleWithFixedDelay(
                scheduler,
                () -> meters.find(PagesEndpoint.ALL_PAGES_TIMER).timers().forEach(Timer::takeSnapshot),
                interval,
                interval);
    }

    @Override
    public void close() {
        scheduler.shutdownNow();
    }
}
