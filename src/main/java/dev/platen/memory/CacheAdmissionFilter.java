package dev.platen.memory;

/**
 * Admits a key only on its second request. Caffeine evicts an entry that is requested once only when the cache is full,
 * and retaining it until then costs memory and garbage collection time.
 *
 * <p>Thread-safe without a lock: a lost update or a hash collision only changes which request stores an entry.
 */
public final class CacheAdmissionFilter {

    private final int[] rejectedHashes = new int[1 << 16];
    private volatile boolean filtering;

    /** Returns true if filtering is disabled, or if {@code key} was rejected recently. */
    public boolean admits(Object key) {
        if (!filtering) {
            return true;
        }
        int hash = key.hashCode();
        int slot = (hash ^ hash >>> 16) & (rejectedHashes.length - 1);
        boolean seenBefore = rejectedHashes[slot] == hash;
        rejectedHashes[slot] = hash;
        return seenBefore;
    }

    public void disableFiltering() {
        filtering = false;
    }

    public void enableFiltering() {
        filtering = true;
    }
}
