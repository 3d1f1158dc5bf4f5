package dev.platen.cache;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The entries of one loader, with refresh-ahead: an expired entry is reloaded in the background while readers get its
 * previous value. Thread-safe: the cache's monitor guards every change.
 *
 * <ul>
 *   <li>An entry has at most one load in flight (request coalescing), and a reader never waits if it has a value.
 *   <li>A failed load never replaces a value (stale-if-error).
 *   <li>A load never restores a removed entry: it updates its own entry object, which is no longer mapped.
 * </ul>
 */
public final class CacheRegion<K, V extends CacheValue> {

    private static final Logger log = LoggerFactory.getLogger(CacheRegion.class);

    /** Bounds the memory of the loads that run on readers' threads. Further loads queue for the executor. */
    static final int MAX_DIRECT_LOADS = 16;

    private final RepopulatingCache cache;
    private final ExpiryPolicy policy;
    private final RegionLoader<K, V> loader;
    private final LoadExecutors executors;
    private final List<CacheRegion<?, ?>> dependencies;
    private final LoadStatistics statistics;
    private final WaiterLimiter waiterLimiter;
    private final Map<K, CacheEntry<K, V>> entries = new ConcurrentHashMap<>();
    private final Semaphore directLoadPermits = new Semaphore(MAX_DIRECT_LOADS);
    private boolean closed;

    /** Whether a reload was rejected since the last maintenance run. Submitting more would only hold the monitor. */
    private boolean backlogged;

    CacheRegion(
            RepopulatingCache cache,
            ExpiryPolicy policy,
            RegionLoader<K, V> loader,
            LoadExecutors executors,
            List<CacheRegion<?, ?>> dependencies,
            LoadStatistics statistics,
            WaiterLimiter waiterLimiter) {
        this.cache = cache;
        this.policy = policy;
        this.loader = loader;
        this.executors = executors;
        this.dependencies = dependencies;
        this.statistics = statistics;
        this.waiterLimiter = waiterLimiter;
    }

    /**
     * Returns the load for {@code key}, starting it if there is no entry. Does not wait for the load, unless {@link
     * RegionLoader#shouldBypassCache} is true.
     */
    @CanIgnoreReturnValue
    public LoadFuture<V> read(K key) {
        CacheEntry<K, V> entry = entries.get(key);
        if (entry == null) {
            return loader.shouldBypassCache(key) && directLoadPermits.tryAcquire()
                    ? loadDirectly(key)
                    : readMissingEntry(key);
        }
        cache.recordAccess(entry);
        return entry.recordRead(cache.getLastMaintenanceMillis());
    }

    public boolean containsKey(K key) {
        return entries.containsKey(key);
    }

    /** Releases the permit that the caller has acquired. */
    private LoadFuture<V> loadDirectly(K key) {
        LoadFuture<V> load = new LoadFuture<>(waiterLimiter);
        try {
            load.complete(invokeLoader(key, null));
        } catch (LoadException e) {
            load.completeExceptionally(e);
        } finally {
            directLoadPermits.release();
        }
        return load;
    }

    private LoadFuture<V> readMissingEntry(K key) {
        synchronized (cache) {
            CacheEntry<K, V> entry = entries.get(key);
            if (entry != null) {
                return entry.recordRead(cache.getLastMaintenanceMillis());
            }
            LoadFuture<V> load = new LoadFuture<>(waiterLimiter);
            entry = new CacheEntry<>(this, key, load, cache.getCurrentMillis());
            if (!startLoad(entry, load, executors.foreground())) {
                String message = "too many loads are queued";
                statistics.recordError(message);
                load.completeExceptionally(new LoadException(message));
            } else if (!closed && !policy.isCachingDisabled()) {
                entries.put(key, entry);
                cache.admitEntry(entry);
            }
            return load;
        }
    }

    /**
     * Expires every entry, and returns the loads that are then in flight.
     *
     * @param initialKey the key to load if the region is empty
     */
    @CanIgnoreReturnValue
    public List<LoadFuture<V>> reload(@Nullable K initialKey) {
        synchronized (cache) {
            return initialKey != null && entries.isEmpty() ? List.of(read(initialKey)) : expireMatching(entry -> true);
        }
    }

    /** Retries the failed entries without waiting for the retry interval. */
    public void retryFailedEntries() {
        expireMatching(entry -> entry.failing);
    }

    @CanIgnoreReturnValue
    private List<LoadFuture<V>> expireMatching(Predicate<CacheEntry<K, V>> predicate) {
        synchronized (cache) {
            long now = cache.getCurrentMillis();
            List<LoadFuture<V>> loads = new ArrayList<>();
            for (CacheEntry<K, V> entry : entries.values()) {
                if (predicate.test(entry)) {
                    entry.expire(now);
                    maintainEntry(entry, now);
                    if (entry.pendingLoad != null) {
                        loads.add(entry.pendingLoad);
                    }
                }
            }
            return loads;
        }
    }

    /** Removes every entry. A read that begins after this returns gets a load that begins after it too. */
    public void clear(RemovalReason reason) {
        synchronized (cache) {
            entries.values().forEach(entry -> removeEntry(entry, reason));
        }
    }

    /** Releases the region's memory. Each later read starts an uncached load. */
    public void close() {
        synchronized (cache) {
            closed = true;
            clear(RemovalReason.REMOVED);
            cache.unregisterRegion(this);
        }
    }

    public CacheRegionStatus getStatus() {
        synchronized (cache) {
            return CacheRegionStatus.of(entries.values(), statistics, cache.getCurrentMillis());
        }
    }

    public LoadStatistics getStatistics() {
        return statistics;
    }

    public int getWaitingCount() {
        return waiterLimiter.getWaitingCount();
    }

    boolean dependsOn(CacheRegion<?, ?> other) {
        return dependencies.contains(other);
    }

    void runMaintenance() {
        synchronized (cache) {
            long now = cache.getCurrentMillis();
            backlogged = false;
            entries.values().forEach(entry -> maintainEntry(entry, now));
        }
    }

    /**
     * Checks files without holding the monitor. Skips loading and failing entries, which will read their files anyway.
     */
    void expireChangedEntries() {
        for (CacheEntry<K, V> entry : entries.values()) {
            V value = entry.value;
            if (value != null && !value.isCurrent()) {
                synchronized (cache) {
                    if (isMapped(entry) && value.equals(entry.value) && entry.pendingLoad == null && !entry.failing) {
                        entry.expire(cache.getCurrentMillis());
                        maintainEntry(entry, cache.getCurrentMillis());
                    }
                }
            }
        }
    }

    private void maintainEntry(CacheEntry<K, V> entry, long now) {
        Duration maxStale = policy.maxStale();
        if (now - entry.lastReadMillis >= policy.idle().toMillis()) {
            removeEntry(entry, RemovalReason.IDLE);
        } else if (maxStale != null && entry.value != null && now - entry.expiresAt > maxStale.toMillis()) {
            removeEntry(entry, RemovalReason.STALE);
        } else if (entry.pendingLoad == null && now >= entry.nextLoadAt) {
            if (entry.readSinceLoad || !loader.hasParameters(entry.key)) {
                // If the queue is full, the entry is still due at the next maintenance run.
                backlogged = backlogged || !startLoad(entry, new LoadFuture<>(waiterLimiter), executors.background());
            } else {
                removeEntry(entry, RemovalReason.EXPIRED);
            }
        }
    }

    private boolean startLoad(CacheEntry<K, V> entry, LoadFuture<V> load, Executor executor) {
        try {
            executor.execute(() -> executeLoad(entry, load));
        } catch (RejectedExecutionException e) {
            return false;
        }
        entry.pendingLoad = load;
        return true;
    }

    private void executeLoad(CacheEntry<K, V> entry, LoadFuture<V> load) {
        if (policy.isCachingDisabled() && load.isAbandoned()) {
            load.completeExceptionally(new LoadException("the load was abandoned before it started"));
            return;
        }
        long startedAt;
        synchronized (cache) {
            V unmappedValue = isMapped(entry) ? null : entry.value;
            if (unmappedValue != null) {
                load.complete(unmappedValue);
                return;
            }
            entry.expiredDuringLoad = false;
            startedAt = cache.getCurrentMillis();
        }
        try {
            publishValue(entry, load, invokeLoader(entry.key, entry.value), startedAt);
        } catch (RuntimeException | Error e) {
            LoadException failure = toLoadException(e);
            synchronized (cache) {
                entry.recordFailure(
                        load,
                        failure,
                        cache.getCurrentMillis() + failure.getRetryDelayMillis(policy),
                        cache.getCurrentMillis());
            }
        }
    }

    /** Records the load in the statistics, and throws any failure as a {@link LoadException}. */
    private V invokeLoader(K key, @Nullable V previous) {
        long startedNanos = System.nanoTime();
        try {
            V value = loader.load(key, previous);
            statistics.recordSuccess(System.nanoTime() - startedNanos, value.warning());
            return value;
        } catch (RuntimeException | Error e) {
            LoadException failure = toLoadException(e);
            statistics.recordFailure(System.nanoTime() - startedNanos, failure.getMessage());
            throw failure;
        }
    }

    private void publishValue(CacheEntry<K, V> entry, LoadFuture<V> load, V value, long startedAt) {
        synchronized (cache) {
            V previous = entry.value;
            long now = cache.getCurrentMillis();
            entry.recordSuccess(load, value, policy.computeExpiry(startedAt, now), now);
            if (isMapped(entry)) {
                // The previous version of a removed key without parameters is unknown, so assume that it changed.
                if (previous == null
                        ? !loader.hasParameters(entry.key)
                        : !previous.version().equals(value.version())) {
                    cache.reloadDependents(this);
                }
                cache.updateWeight(entry);
            }
        }
    }

    private static LoadException toLoadException(Throwable failure) {
        if (failure instanceof LoadException loadException) {
            return loadException;
        }
        log.error("Unexpected exception in a cache loader", failure);
        return new LoadException(failure.getClass().getSimpleName() + "; see the log");
    }

    private boolean isMapped(CacheEntry<K, V> entry) {
        return entry.equals(entries.get(entry.key));
    }

    private void removeEntry(CacheEntry<K, V> entry, RemovalReason reason) {
        unmapEntry(entry, reason);
        cache.releaseEntry(entry);
    }

    /** The only mutation that does not require the monitor. */
    void unmapEntry(CacheEntry<K, V> entry, RemovalReason reason) {
        if (entries.remove(entry.key, entry)) {
            statistics.recordRemoval(reason);
        }
    }
}
