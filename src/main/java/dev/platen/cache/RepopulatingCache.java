package dev.platen.cache;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A refresh-ahead cache: the size limit and the clock that all {@link CacheRegion}s share. Entries expire on their own
 * only in {@link #runMaintenance} and {@link #expireChangedEntries}, which a {@link CacheMaintenanceScheduler} calls.
 *
 * <p>This object's monitor guards every change to a region or an entry, and is never held during a load. A cache hit
 * does not acquire it. Caffeine only selects entries for eviction. Its listener runs under Caffeine's locks, so it must
 * never acquire the monitor.
 */
public final class RepopulatingCache {

    private final Clock clock;
    private final int maxWaiting;
    private final AtomicInteger waitingCount = new AtomicInteger();
    private final Set<CacheRegion<?, ?>> activeRegions = ConcurrentHashMap.newKeySet();
    private final Cache<CacheEntry<?, ?>, Boolean> evictionIndex;

    /** The time of the last maintenance run, used as a coarse clock for reads. */
    private volatile long lastMaintenanceMillis;

    public RepopulatingCache(Clock clock, long maxBytes, int maxWaiting) {
        this.clock = clock;
        this.maxWaiting = maxWaiting;
        this.lastMaintenanceMillis = clock.millis();
        // Caps an entry's weight: one heavier than the cache would be evicted and reloaded on every read.
        long maxEntryWeight = Math.min(maxBytes / 2, Integer.MAX_VALUE);
        this.evictionIndex = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(maxBytes)
                .weigher((CacheEntry<?, ?> entry, Boolean unused) ->
                        (int) Math.min(entry.getSizeBytes(), maxEntryWeight))
                .evictionListener((@Nullable CacheEntry<?, ?> entry, @Nullable Boolean unused, RemovalCause cause) ->
                        onEviction(requireNonNull(entry)))
                .build();
    }

    private static <K, V extends CacheValue> void onEviction(CacheEntry<K, V> entry) {
        entry.region.unmapEntry(entry, RemovalReason.EVICTED);
    }

    /**
     * Creates a region. It is registered on its first read, so an unused region need not be closed.
     *
     * @param dependencies the regions whose changes expire this region's entries
     */
    public <K, V extends CacheValue> CacheRegion<K, V> createRegion(
            String name,
            ExpiryPolicy policy,
            RegionLoader<K, V> loader,
            LoadExecutors executors,
            List<? extends CacheRegion<?, ?>> dependencies) {
        return new CacheRegion<>(
                this,
                policy,
                loader,
                executors,
                List.copyOf(dependencies),
                new LoadStatistics(name, clock),
                new WaiterLimiter(waitingCount, maxWaiting));
    }

    /** Starts the loads that are due, and removes idle, stale and expired entries. */
    public void runMaintenance() {
        lastMaintenanceMillis = clock.millis();
        activeRegions.forEach(CacheRegion::runMaintenance);
    }

    /** Expires the entries whose files have changed. */
    public void expireChangedEntries() {
        activeRegions.forEach(CacheRegion::expireChangedEntries);
    }

    long getCurrentMillis() {
        return clock.millis();
    }

    long getLastMaintenanceMillis() {
        return lastMaintenanceMillis;
    }

    void admitEntry(CacheEntry<?, ?> entry) {
        activeRegions.add(entry.region);
        evictionIndex.put(entry, true);
    }

    void recordAccess(CacheEntry<?, ?> entry) {
        var unused = evictionIndex.getIfPresent(entry);
    }

    void updateWeight(CacheEntry<?, ?> entry) {
        evictionIndex.asMap().replace(entry, true);
    }

    void releaseEntry(CacheEntry<?, ?> entry) {
        evictionIndex.invalidate(entry);
    }

    void reloadDependents(CacheRegion<?, ?> changed) {
        activeRegions.stream().filter(region -> region.dependsOn(changed)).forEach(region -> region.reload(null));
    }

    void unregisterRegion(CacheRegion<?, ?> region) {
        activeRegions.remove(region);
    }
}
