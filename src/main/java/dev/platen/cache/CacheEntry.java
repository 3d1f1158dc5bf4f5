package dev.platen.cache;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One key of a region. Readers access only the volatile fields. The cache's monitor guards the other fields, and every
 * write except those of {@link #recordRead}. Times are epoch milliseconds.
 */
final class CacheEntry<K, V extends CacheValue> {

    private static final int OVERHEAD_BYTES = 512;

    final CacheRegion<K, V> region;
    final K key;
    private final int hash;

    /** Includes the key, which clients choose and which can be as long as a URL. */
    private final long overheadBytes;

    /**
     * The load that readers get: the last successful one, else the last failed one, else the first, still in flight.
     */
    volatile LoadFuture<V> currentLoad;

    volatile @Nullable V value;
    volatile long lastReadMillis;
    volatile boolean readSinceLoad;

    /** The load in flight. */
    @Nullable
    LoadFuture<V> pendingLoad;

    boolean failing;
    long loadedAt;
    long expiresAt = ExpiryPolicy.NEVER;
    long nextLoadAt = ExpiryPolicy.NEVER;

    /** Whether the entry expired during the pending load, whose result may therefore already be stale. */
    boolean expiredDuringLoad;

    CacheEntry(CacheRegion<K, V> region, K key, LoadFuture<V> initialLoad, long now) {
        this.region = region;
        this.key = key;
        this.hash = Objects.hash(region, key);
        this.overheadBytes = OVERHEAD_BYTES + 2L * key.toString().length();
        this.currentLoad = initialLoad;
        this.lastReadMillis = now;
    }

    /** Writes a field only if its value changes, to avoid cache-line contention between readers. */
    LoadFuture<V> recordRead(long now) {
        if (lastReadMillis != now) {
            lastReadMillis = now;
        }
        if (!readSinceLoad) {
            readSinceLoad = true;
        }
        return currentLoad;
    }

    void expire(long now) {
        expiresAt = Math.min(expiresAt, now);
        nextLoadAt = now;
        expiredDuringLoad = true;
    }

    void recordSuccess(LoadFuture<V> load, V loaded, long expiry, long now) {
        value = loaded;
        // An entry that is due again immediately keeps the flag; otherwise it would be removed while still in use.
        readSinceLoad &= expiredDuringLoad;
        load.complete(loaded);
        currentLoad = load;
        pendingLoad = null;
        failing = false;
        loadedAt = now;
        expiresAt = expiredDuringLoad ? now : expiry;
        nextLoadAt = expiresAt;
    }

    void recordFailure(LoadFuture<V> load, LoadException failure, long retryAt, long now) {
        readSinceLoad &= value != null;
        load.completeExceptionally(failure);
        if (value == null) {
            currentLoad = load;
        }
        pendingLoad = null;
        failing = true;
        nextLoadAt = expiredDuringLoad ? now : retryAt;
    }

    long getSizeBytes() {
        V current = value;
        return overheadBytes + (current == null ? 0 : current.sizeBytes());
    }

    /**
     * Equality is identity, but the hash is that of the region and key. Caffeine's TinyLFU admission policy counts
     * accesses by hash, so a key's frequency must survive the eviction of its entry.
     */
    @Override
    public int hashCode() {
        return hash;
    }
}
