package dev.platen.web;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.memory.HeapBudget;
import java.util.IdentityHashMap;

/**
 * Limits the heap used by large response bodies that clients are still reading. Two or more bodies never exceed {@code
 * maxBytes} together, but a single body is always accepted. A cached body counts once, regardless of its reader count.
 */
final class InFlightResponseLimiter {

    /** Smaller bodies are bounded by the number of request threads, so they skip the lock. */
    static final int MIN_TRACKED_BYTES = 128 * 1024;

    /** Static, because all application contexts in the JVM share one heap. */
    static final InFlightResponseLimiter IN_HEAP =
            new InFlightResponseLimiter(HeapBudget.RESPONSES_IN_TRANSIT.getBytes());

    private final long maxBytes;

    @GuardedBy("this")
    private final IdentityHashMap<byte[], Integer> readerCounts = new IdentityHashMap<>();

    @GuardedBy("this")
    private long inFlightBytes;

    InFlightResponseLimiter(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Returns whether {@code body} may be sent. If true, the caller must call {@link #release}. */
    boolean tryAcquire(byte[] body) {
        if (body.length < MIN_TRACKED_BYTES) {
            return true;
        }
        synchronized (this) {
            if (!readerCounts.containsKey(body)) {
                if (inFlightBytes > 0 && inFlightBytes + body.length > maxBytes) {
                    return false;
                }
                inFlightBytes += body.length;
            }
            readerCounts.merge(body, 1, Integer::sum);
            return true;
        }
    }

    void release(byte[] body) {
        if (body.length < MIN_TRACKED_BYTES) {
            return;
        }
        synchronized (this) {
            if (readerCounts.computeIfPresent(body, (unused, count) -> count == 1 ? null : count - 1) == null) {
                inFlightBytes -= body.length;
            }
        }
    }
}
