package dev.platen.cache;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a region.
 *
 * @param age the age of its oldest value
 * @param nextLoad when its next entry is due for a load
 * @param lastError the latest error; {@code state} shows whether a later load succeeded
 */
public record CacheRegionStatus(
        State state,
        int entries,
        long bytes,
        @Nullable Duration age,
        @Nullable Instant nextLoad,
        @Nullable Failure lastError) {

    /** From best to worst. A region is in the worst state of its entries. */
    public enum State {
        EMPTY,
        FRESH,
        LOADING,
        /** A load failed, and readers get the old value. */
        STALE,
        /** A load failed, and there is no value. */
        FAILED
    }

    /** The time and message of a load error. */
    public record Failure(Instant at, String message) {}

    public boolean isFailing() {
        return state == State.STALE || state == State.FAILED;
    }

    static CacheRegionStatus of(Collection<? extends CacheEntry<?, ?>> entries, LoadStatistics statistics, long now) {
        State state = entries.isEmpty() && statistics.hasLastLoadFailed() ? State.FAILED : State.EMPTY;
        long bytes = 0;
        long oldestLoadMillis = ExpiryPolicy.NEVER;
        long nextLoadMillis = ExpiryPolicy.NEVER;
        for (CacheEntry<?, ?> entry : entries) {
            State entryState = computeState(entry);
            state = entryState.compareTo(state) > 0 ? entryState : state;
            bytes += entry.getSizeBytes();
            oldestLoadMillis = entry.value == null ? oldestLoadMillis : Math.min(oldestLoadMillis, entry.loadedAt);
            nextLoadMillis = Math.min(nextLoadMillis, entry.nextLoadAt);
        }
        return new CacheRegionStatus(
                state,
                entries.size(),
                bytes,
                oldestLoadMillis == ExpiryPolicy.NEVER ? null : Duration.ofMillis(now - oldestLoadMillis),
                nextLoadMillis == ExpiryPolicy.NEVER ? null : Instant.ofEpochMilli(nextLoadMillis),
                statistics.getLastError());
    }

    private static State computeState(CacheEntry<?, ?> entry) {
        CacheValue value = entry.value;
        if (entry.failing) {
            return value == null ? State.FAILED : State.STALE;
        }
        if (value == null || entry.pendingLoad != null) {
            return State.LOADING;
        }
        return value.warning() == null ? State.FRESH : State.STALE;
    }
}
