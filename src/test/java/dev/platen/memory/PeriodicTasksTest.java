package dev.platen.memory;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PeriodicTasksTest {

    @AutoClose("shutdownNow")
    final ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor();

    @Test
    void taskRemainsScheduledAfterRepeatedErrors() {
        AtomicInteger runCount = new AtomicInteger();
        Runnable task = () -> {
            if (runCount.incrementAndGet() <= 3) {
                throw new OutOfMemoryError("injected");
            }
        };

        PeriodicTasks.scheduleWithFixedDelay(executor, task, Duration.ZERO, Duration.ofMillis(1));

        await().until(() -> runCount.get() > 3);
    }
}
