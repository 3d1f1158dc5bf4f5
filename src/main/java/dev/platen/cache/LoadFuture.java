package dev.platen.cache;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One load attempt, completed or in flight. Thread-safe. */
public final class LoadFuture<V> {

    private final CompletableFuture<V> future = new CompletableFuture<>();
    private final long startedNanos = System.nanoTime();
    private final WaiterLimiter waiterLimiter;
    private volatile boolean abandoned;

    LoadFuture(WaiterLimiter waiterLimiter) {
        this.waiterLimiter = waiterLimiter;
    }

    /**
     * Returns the value. {@code timeout} is measured from the start of the load, not from this call; if it has elapsed,
     * this throws immediately.
     *
     * @throws LoadException if the load failed or timed out, or the limit on waiting threads is reached
     */
    @CanIgnoreReturnValue
    public V awaitValue(Duration timeout) {
        boolean mustWait = !future.isDone();
        if (mustWait) {
            acquireWaiterPermit();
        }
        try {
            return mustWait
                    ? future.get(timeout.toNanos() - (System.nanoTime() - startedNanos), TimeUnit.NANOSECONDS)
                    : future.get();
        } catch (ExecutionException e) {
            throw (LoadException) requireNonNull(e.getCause());
        } catch (TimeoutException e) {
            throw new LoadException("still loading after " + timeout.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LoadException("interrupted while loading");
        } finally {
            if (mustWait) {
                waiterLimiter.release();
                abandon();
            }
        }
    }

    private void acquireWaiterPermit() {
        try {
            waiterLimiter.acquire();
        } catch (LoadException e) {
            abandon();
            throw e;
        }
    }

    /** Signals that the caller will not wait. An uncached load that has not started is then skipped. */
    public void abandon() {
        abandoned = true;
    }

    boolean isAbandoned() {
        return abandoned;
    }

    /** Waits as {@link #awaitValue} does, but ignores the result and any failure. */
    public void awaitCompletion(Duration timeout) {
        try {
            awaitValue(timeout);
        } catch (LoadException e) {
            // The region's statistics record a failed load.
        }
    }

    void complete(V value) {
        future.complete(value);
    }

    void completeExceptionally(LoadException failure) {
        future.completeExceptionally(failure);
    }
}
