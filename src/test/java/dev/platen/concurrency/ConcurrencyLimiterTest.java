package dev.platen.concurrency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConcurrencyLimiterTest {

    private static final Duration LONG_TIMEOUT = Duration.ofMinutes(5);

    private final ConcurrencyLimiter limiter = new ConcurrencyLimiter(1, 1);

    @BeforeEach
    void acquireOnlyPermit() {
        assertThat(limiter.tryAcquire()).isTrue();
    }

    @Test
    void rejectsWhenAllPermitsAreInUse() {
        assertThat(limiter.tryAcquire()).isFalse();
    }

    @Test
    void rejectsWithoutWaitingWhenQueueIsFull() {
        Future<Boolean> waiter = startWaiter();

        assertThat(limiter.tryAcquire(LONG_TIMEOUT)).isFalse();

        waiter.cancel(true);
    }

    @Test
    void passesReleasedPermitToWaiter() throws Exception {
        Future<Boolean> waiter = startWaiter();

        limiter.release();

        assertThat(waiter.get()).isTrue();
    }

    @Test
    void freesQueueSlotAfterTimeout() throws Exception {
        assertThat(limiter.tryAcquire(Duration.ofMillis(1))).isFalse();

        Future<Boolean> waiter = startWaiter();
        limiter.release();

        assertThat(waiter.get()).isTrue();
    }

    @Test
    void rejectsUntilPermitBeyondLimitIsReleased() {
        limiter.acquireBeyondLimit();

        limiter.release();
        assertThat(limiter.tryAcquire()).isFalse();
        limiter.release();
        assertThat(limiter.tryAcquire()).isTrue();
    }

    @Test
    void preservesInterruptStatus() {
        Thread.currentThread().interrupt();

        boolean acquired = limiter.tryAcquire(LONG_TIMEOUT);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(acquired).isFalse();
    }

    private Future<Boolean> startWaiter() {
        FutureTask<Boolean> task = new FutureTask<>(() -> limiter.tryAcquire(LONG_TIMEOUT));
        Thread thread = new Thread(task);
        thread.start();
        await().until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return task;
    }
}
