package dev.platen.cache;

import org.jspecify.annotations.Nullable;

/** Loads the values of one {@link CacheRegion}. Called concurrently. */
public interface RegionLoader<K, V> {

    /**
     * Loads a value within a bounded time.
     *
     * @param previous the value that readers get during the load, if any
     * @throws LoadException if the value cannot be loaded
     */
    V load(K key, @Nullable V previous);

    /** Whether {@code key} contains request parameters, so that the number of such keys is unbounded. */
    boolean hasParameters(K key);

    /**
     * Whether this read of an uncached {@code key} should load on the reader's thread, and cache nothing. No timeout
     * applies, so the load must be short and must not block.
     */
    default boolean shouldBypassCache(K key) {
        return false;
    }
}
