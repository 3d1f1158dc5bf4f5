package dev.platen.memory;

/** A cache that {@link HeapGuard} empties when the heap is exhausted. */
public interface EvictableCache {

    /** Evicts the entries that can be computed again, and returns their estimated size in bytes. */
    long evictEntries();
}
