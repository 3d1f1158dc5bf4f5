package dev.platen.memory;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Confines heap exhaustion to the task that causes it. The state is static because the heap is process-wide.
 *
 * <p>The JVM clears every soft reference before it throws {@link OutOfMemoryError} in any thread. A softly referenced
 * reserve therefore both signals exhaustion and keeps the other threads running. Tasks poll it in {@link #checkHeap}.
 * Once it is cleared, the task that has allocated most is aborted, other large tasks block until that one has ended,
 * and small tasks continue. {@link ThrashingDetector} clears it early. No task is aborted on an estimate of its size.
 */
public final class HeapGuard {

    private static final int RESERVE_BYTES = (int) HeapBudget.RESERVE.getBytes();
    private static final long SMALL_TASK_BYTES = RESERVE_BYTES / 8;

    /** How long an aborted task has to end before the next largest is aborted too. */
    private static final Duration ABORT_TIMEOUT = Duration.ofSeconds(5);

    /** A failed allocation of the reserve costs a full collection, so attempts are rate-limited. */
    private static final long RESTORE_INTERVAL_NANOS = Duration.ofSeconds(5).toNanos();

    private static final Object LOCK = new Object();
    private static final ThreadLocal<@Nullable GuardedTask> CURRENT_TASK = new ThreadLocal<>();
    private static final Set<GuardedTask> TASKS = ConcurrentHashMap.newKeySet();
    private static final Set<EvictableCache> CACHES =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private static final AtomicLong NEXT_RESTORE_NANOS = new AtomicLong(System.nanoTime());

    /** Each task holds the read lock. */
    private static final ReadWriteLock TASK_LOCK = new ReentrantReadWriteLock();

    private static volatile SoftReference<byte[]> reserve = new SoftReference<>(new byte[RESERVE_BYTES]);

    static {
        ThrashingDetector.install(() -> reserve.clear());
    }

    private HeapGuard() {}

    /** The cache is referenced weakly, so it needs no deregistration. */
    public static void registerCache(EvictableCache cache) {
        CACHES.add(cache);
    }

    /**
     * Runs {@code action} as a task, or as part of the current thread's task if there is one. After heap exhaustion it
     * evicts the caches and, if they were large, runs {@code action} once more; so {@code action} must be idempotent.
     *
     * @param file the path that a failure names
     * @throws HeapExhaustedException from the outermost call only
     */
    public static <T> T runTask(String file, Supplier<T> action) {
        GuardedTask enclosingTask = CURRENT_TASK.get();
        if (enclosingTask != null) {
            return runInTask(enclosingTask, file, action);
        }
        if (reserve.get() == null) {
            recoverReserve();
        }
        try {
            return runNewTask(file, action);
        } catch (HeapExhaustedException e) {
            long evictedBytes = evictCaches();
            restoreReserve();
            if (evictedBytes < RESERVE_BYTES) {
                throw e;
            }
            return runNewTask(file, action);
        }
    }

    /**
     * Runs {@code action} while no task runs. New tasks block while this waits and while {@code action} runs.
     *
     * @return false, without running {@code action}, if a task is still running after {@code timeout}
     */
    public static boolean tryRunExclusively(Duration timeout, Runnable action) {
        try {
            if (!TASK_LOCK.writeLock().tryLock(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
        try {
            action.run();
            return true;
        } finally {
            TASK_LOCK.writeLock().unlock();
        }
    }

    private static <T> T runNewTask(String file, Supplier<T> action) {
        GuardedTask task = new GuardedTask();
        TASK_LOCK.readLock().lock();
        try {
            CURRENT_TASK.set(task);
            TASKS.add(task);
            return runInTask(task, file, action);
        } catch (OutOfMemoryError e) {
            throw new HeapExhaustedException(requireNonNullElse(task.failedFile, file));
        } finally {
            TASK_LOCK.readLock().unlock();
            CURRENT_TASK.set(null);
            if (task.isAborted()) {
                synchronized (LOCK) {
                    TASKS.remove(task);
                    restoreReserve();
                    LOCK.notifyAll();
                }
            } else {
                TASKS.remove(task);
            }
        }
    }

    private static <T> T runInTask(GuardedTask task, String file, Supplier<T> action) {
        try {
            checkHeap();
            return action.get();
        } catch (OutOfMemoryError e) {
            task.abort();
            if (task.failedFile == null) {
                task.failedFile = file;
            }
            throw e;
        }
    }

    /** Applies {@code loader} to each file in parallel, as part of the current task. No worker outlives a failure. */
    public static <T> List<T> loadInParallel(Collection<String> files, Function<String, List<T>> loader) {
        GuardedTask task = CURRENT_TASK.get();
        if (task == null) {
            throw new IllegalStateException("loadInParallel must be called inside runTask");
        }
        List<T> results = files.parallelStream()
                .flatMap(file -> loadOnWorker(task, file, loader))
                .toList();
        throwIfAborted(task);
        return results;
    }

    private static <T> Stream<T> loadOnWorker(GuardedTask task, String file, Function<String, List<T>> loader) {
        GuardedTask previousTask = CURRENT_TASK.get();
        long initialBytes = GuardedTask.getCurrentThreadAllocatedBytes();
        CURRENT_TASK.set(task);
        try {
            return task.isAborted() ? Stream.empty() : runInTask(task, file, () -> loader.apply(file)).stream();
        } catch (OutOfMemoryError rethrownByCaller) {
            return Stream.empty();
        } finally {
            CURRENT_TASK.set(previousTask);
            if (!task.equals(previousTask)) {
                task.delegatedBytes.addAndGet(GuardedTask.getCurrentThreadAllocatedBytes() - initialBytes);
            }
        }
    }

    /**
     * A cancellation point for code that allocates in a loop; two memory reads unless the heap is exhausted.
     *
     * @throws OutOfMemoryError if the current task is aborted. Unlike an exception, it is neither caught by {@code
     *     xsl:try} nor cached as a problem of the file.
     */
    public static void checkHeap() {
        if (reserve.get() == null) {
            GuardedTask task = CURRENT_TASK.get();
            if (task != null && task.getAllocatedBytes() > SMALL_TASK_BYTES) {
                awaitReserve(task);
                throwIfAborted(task);
            }
        }
    }

    private static void awaitReserve(GuardedTask task) {
        synchronized (LOCK) {
            while (!task.isAborted() && reserve.get() == null) {
                if (TASKS.stream().anyMatch(other -> other.wasAbortedWithin(ABORT_TIMEOUT))) {
                    try {
                        LOCK.wait(ABORT_TIMEOUT.toMillis() / 10);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                        task.abort();
                    }
                } else if (!(hasFreeHeap() && restoreReserve())) {
                    GuardedTask largestTask = TASKS.stream()
                            .filter(other -> !other.isAborted())
                            .max(Comparator.comparingLong(GuardedTask::getAllocatedBytes))
                            .orElse(task);
                    largestTask.abort();
                    LOCK.notifyAll();
                }
            }
        }
    }

    private static void throwIfAborted(GuardedTask task) {
        if (task.isAborted()) {
            throw new OutOfMemoryError("The task was aborted because the heap is exhausted");
        }
    }

    /** Handles a reserve that no large task has claimed: it expired while idle, or caches have filled the heap. */
    private static void recoverReserve() {
        if (hasFreeHeap() && restoreReserve()) {
            return;
        }
        long now = System.nanoTime();
        long next = NEXT_RESTORE_NANOS.get();
        if (now - next >= 0
                && TASKS.stream().allMatch(task -> task.getAllocatedBytes() <= SMALL_TASK_BYTES)
                && NEXT_RESTORE_NANOS.compareAndSet(next, now + RESTORE_INTERVAL_NANOS)) {
            evictCaches();
            restoreReserve();
        }
    }

    /** Never call this inside a task or under {@code LOCK}: a blocked task may hold the lock of a cache entry. */
    @CanIgnoreReturnValue
    private static long evictCaches() {
        return Stream.of(CACHES.toArray(new EvictableCache[0]))
                .mapToLong(EvictableCache::evictEntries)
                .sum();
    }

    private static boolean hasFreeHeap() {
        Runtime runtime = Runtime.getRuntime();
        return HeapBudget.MAX_HEAP_BYTES - runtime.totalMemory() + runtime.freeMemory() > HeapBudget.MAX_HEAP_BYTES / 4;
    }

    /** One array, so that a failed attempt leaves the remaining heap to other threads. */
    @CanIgnoreReturnValue
    private static boolean restoreReserve() {
        synchronized (LOCK) {
            try {
                if (reserve.get() == null) {
                    reserve = new SoftReference<>(new byte[RESERVE_BYTES]);
                    LOCK.notifyAll();
                }
                return true;
            } catch (OutOfMemoryError e) {
                return false;
            }
        }
    }
}
