package dev.platen.render.pool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/**
 * Load shedding: decides whether a request may queue for a renderer, from the queue's measured drain rate.
 *
 * <p>A queue that drains within {@code maxWait} is a <em>burst</em>, and is never shed. A queue that persists for
 * longer, or that occupies 50% of the request threads and cannot drain in time, is <em>overload</em>: a longer queue
 * would add no throughput, so new requests are rejected. A request is always admitted while the queue is shorter than
 * {@link #MIN_QUEUE_LENGTH}.
 */
final class AdmissionController {

    static final int MIN_QUEUE_LENGTH = 16;

    private final long maxWaitNanos;

    /**
     * How long a new queue is sampled before it can count as overload, and how long overload lasts after a rejection.
     */
    private final long sampleWindowNanos;

    private final RequestThreadPoolStats threadPool;
    private final LongSupplier nanoClock;
    private final LongAdder completedCount = new LongAdder();

    /** Written under the monitor. */
    private volatile int queueLength;

    @GuardedBy("this")
    private long queueStartNanos;

    @GuardedBy("this")
    private long overloadEndNanos;

    /** The start of the drain rate's window, when {@link #completedAtWindowStart} renders had completed. */
    @GuardedBy("this")
    private long rateWindowStartNanos;

    @GuardedBy("this")
    private long completedAtWindowStart;

    AdmissionController(Duration maxWait, RequestThreadPoolStats threadPool, LongSupplier nanoClock) {
        this.maxWaitNanos = maxWait.toNanos();
        this.sampleWindowNanos = this.maxWaitNanos / 5;
        this.threadPool = threadPool;
        this.nanoClock = nanoClock;
        this.overloadEndNanos = nanoClock.getAsLong();
    }

    /** Returns whether the caller may wait. If true, it must call {@link #dequeue}. */
    synchronized boolean tryEnqueue() {
        long now = nanoClock.getAsLong();
        if (queueLength == 0 && now - overloadEndNanos >= 0) {
            queueStartNanos = now;
            rateWindowStartNanos = now;
            completedAtWindowStart = completedCount.sum();
        }
        while (now - rateWindowStartNanos > 2 * maxWaitNanos) {
            // Drop the older half of the window, so that the rate reflects the current mix of pages.
            rateWindowStartNanos += (now - rateWindowStartNanos + 1) / 2;
            completedAtWindowStart += (completedCount.sum() - completedAtWindowStart) / 2;
        }
        if (queueLength >= MIN_QUEUE_LENGTH && isOverloaded(now)) {
            overloadEndNanos = now + sampleWindowNanos;
            return false;
        }
        queueLength++;
        return true;
    }

    @GuardedBy("this")
    private boolean isOverloaded(long now) {
        long age = now - queueStartNanos;
        boolean threadsSaturated = queueLength >= threadPool.getMaxThreads() / 2;
        if (estimateDrainNanos(now) <= (threadsSaturated ? sampleWindowNanos : maxWaitNanos) / 2.0) {
            return false;
        }
        boolean possibleBurst = age < maxWaitNanos && now - overloadEndNanos >= 0;
        return !possibleBurst
                || (threadsSaturated && age >= sampleWindowNanos && estimateDrainNanos(now) > maxWaitNanos - age);
    }

    @GuardedBy("this")
    private double estimateDrainNanos(long now) {
        double nanosPerRender =
                (double) (now - rateWindowStartNanos) / Math.max(1, completedCount.sum() - completedAtWindowStart);
        return nanosPerRender * (queueLength + threadPool.getQueuedRequestCount());
    }

    synchronized void dequeue() {
        queueLength--;
    }

    /** Counts a render that has ended, whether or not it had waited. */
    void recordCompletion() {
        completedCount.increment();
    }

    int getQueueLength() {
        return queueLength;
    }
}
