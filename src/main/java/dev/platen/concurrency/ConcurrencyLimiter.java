package dev.platen.concurrency;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A bulkhead: at most {@code maxConcurrent} permits are in use, and at most {@code maxWaiting} threads wait for one, in
 * FIFO order. Spring's {@code ConcurrencyThrottleSupport} has neither a timeout nor a bound on waiting threads.
 *
 * <p>Thread-safe. Each acquired permit must be {@linkplain #release released} exactly once, by any thread.
 */
public final class ConcurrencyLimiter {

    private static final class ReducibleSemaphore extends Semaphore {
        ReducibleSemaphore(int permitCount) {
            super(permitCount, true);
        }

        void removePermit() {
            reducePermits(1);
        }
    }

    private final ReducibleSemaphore permits;
    private final int maxWaiting;
    private final AtomicInteger waitingCount = new AtomicInteger();

    /** Creates a limiter that does not bound the number of waiting threads. */
    public ConcurrencyLimiter(int maxConcurrent) {
        this(maxConcurrent, Integer.MAX_VALUE);
    }

    public ConcurrencyLimiter(int maxConcurrent, int maxWaiting) {
        this.permits = new ReducibleSemaphore(maxConcurrent);
        this.maxWaiting = maxWaiting;
    }

    /** Acquires a permit if one is available immediately, even if other threads are waiting. */
    public boolean tryAcquire() {
        return permits.tryAcquire();
    }

    /**
     * Acquires a permit, waiting up to {@code timeout}.
     *
     * @return false if {@code maxWaiting} threads are already waiting, {@code timeout} elapses, or the thread is
     *     interrupted; the interrupt status is preserved
     */
    public boolean tryAcquire(Duration timeout) {
        try {
            return permits.tryAcquire(0, NANOSECONDS) || awaitPermit(timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private boolean awaitPermit(Duration timeout) throws InterruptedException {
        try {
            return waitingCount.incrementAndGet() <= maxWaiting
                    && permits.tryAcquire(NANOSECONDS.convert(timeout), NANOSECONDS);
        } finally {
            waitingCount.decrementAndGet();
        }
    }

    /** Acquires a permit even if none is available. Other threads then get none until the excess is released. */
    public void acquireBeyondLimit() {
        permits.removePermit();
    }

    public void release() {
        permits.release();
    }
}
