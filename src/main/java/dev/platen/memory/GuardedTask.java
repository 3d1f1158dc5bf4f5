package dev.platen.memory;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One render, load or refresh under {@link HeapGuard}. Created on the thread that runs it; safe for any thread. */
final class GuardedTask {

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    @SuppressWarnings("deprecation") // threadId() needs Java 19
    private final long threadId = Thread.currentThread().getId();

    private final long initialBytes = getCurrentThreadAllocatedBytes();

    /** The bytes that other threads have allocated for this task. */
    final AtomicLong delegatedBytes = new AtomicLong();

    private volatile long abortedAtNanos;
    private volatile boolean aborted;

    /** The innermost file that was being processed when the task failed. */
    volatile @Nullable String failedFile;

    void abort() {
        if (!aborted) {
            abortedAtNanos = System.nanoTime();
            aborted = true;
        }
    }

    boolean isAborted() {
        return aborted;
    }

    boolean wasAbortedWithin(Duration duration) {
        return aborted && System.nanoTime() - abortedAtNanos < duration.toNanos();
    }

    static long getCurrentThreadAllocatedBytes() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Includes garbage. The JVM does not count for a virtual thread, so its task always counts as large. */
    long getAllocatedBytes() {
        return initialBytes < 0
                ? Long.MAX_VALUE
                : THREADS.getThreadAllocatedBytes(threadId) - initialBytes + delegatedBytes.get();
    }
}
