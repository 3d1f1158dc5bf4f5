package dev.platen.cluster;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The delay between two poll cycles. Any thread can end it early. */
final class PollSignal {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    private final Semaphore signals = new Semaphore(0);

    void wakeUp() {
        signals.release();
    }

    /** Waits up to {@code POLL_INTERVAL}, and returns whether {@link #wakeUp} ended the wait. */
    boolean awaitNextPoll() throws InterruptedException {
        boolean signalled = signals.tryAcquire(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        signals.drainPermits();
        return signalled;
    }
}
