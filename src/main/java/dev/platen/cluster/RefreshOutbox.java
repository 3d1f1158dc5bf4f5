package dev.platen.cluster;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Stores this node's latest refresh until it is published. A later refresh replaces it, and is forced if either was.
 * Thread-safe.
 */
final class RefreshOutbox {

    /** See {@link ClusterRefreshState}. */
    record PendingRefresh(String digest, boolean forced, long startNanos) {}

    private final AtomicReference<@Nullable PendingRefresh> pending = new AtomicReference<>();

    void put(PendingRefresh refresh) {
        pending.updateAndGet(previous -> previous != null && previous.forced()
                ? new PendingRefresh(refresh.digest(), true, refresh.startNanos())
                : refresh);
    }

    @Nullable
    PendingRefresh peek() {
        return pending.get();
    }

    boolean isEmpty() {
        return pending.get() == null;
    }

    void markPublished(PendingRefresh refresh) {
        pending.compareAndSet(refresh, null);
    }
}
