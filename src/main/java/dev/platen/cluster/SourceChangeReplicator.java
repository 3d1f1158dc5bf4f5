package dev.platen.cluster;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.sources.SourceChange;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Publishes this node's source changes and applies those of other nodes. Changes are coalesced in memory by key, so any
 * number of posts between two poll cycles cost one statement.
 *
 * <p>A change stays pending until it is published, and a local change never hides a remote one.
 */
final class SourceChangeReplicator {

    private final SourceChangeRepository repository;
    private final Consumer<SourceChange> sources;
    private final LongAdder publishedCount = new LongAdder();
    private final LongAdder appliedCount = new LongAdder();

    /** Oldest first. The sequence number detects a key that was enqueued again during its publication. */
    @GuardedBy("this")
    private final Map<SourceChangeKey, Long> pending = new LinkedHashMap<>();

    @GuardedBy("this")
    private long sequenceNumber;

    /** Confined to the poller thread. */
    private final Map<SourceChangeKey, SourceChangeRepository.Row> lastSeenRows = new HashMap<>();

    /** Must be constructed before any source is loaded, because the existing rows are treated as applied. */
    SourceChangeReplicator(SourceChangeRepository repository, Consumer<SourceChange> sources) {
        this.repository = repository;
        this.sources = sources;
        repository.findAll().forEach(row -> lastSeenRows.put(row.key(), row));
    }

    synchronized void enqueueChange(SourceChange change) {
        for (SourceChangeKey key : SourceChangeKey.of(change)) {
            pending.remove(key);
            pending.put(key, ++sequenceNumber);
        }
    }

    void publishPending() {
        getPendingChanges().forEach((key, sequence) -> {
            repository.publishChange(key);
            publishedCount.increment();
            synchronized (this) {
                pending.remove(key, sequence);
            }
        });
    }

    void applyRemoteChanges() {
        for (SourceChangeRepository.Row row : repository.findAll()) {
            SourceChangeRepository.Row previous = lastSeenRows.get(row.key());
            boolean onlyLocalChange = repository.nodeId().matches(row.node())
                    && row.changeCount() == (previous == null ? 1 : previous.changeCount() + 1);
            if (!row.equals(previous) && !onlyLocalChange) {
                sources.accept(row.key().toChange());
                appliedCount.increment();
            }
            lastSeenRows.put(row.key(), row);
        }
    }

    /**
     * Compensates on every node for invalidations that an evicted node may not have published. Invalidates all SQL
     * sources, and every other source that a post has ever invalidated. The remaining sources keep their values,
     * because their origin may be unavailable.
     */
    void invalidateOnAllNodes() {
        Stream<SourceChangeKey> invalidatedKeys =
                lastSeenRows.keySet().stream().filter(key -> key.action() == SourceChange.Action.INVALIDATE);
        Stream.concat(Stream.of(SourceChangeKey.ALL_SQL), invalidatedKeys)
                .map(SourceChangeKey::toChange)
                .forEach(change -> {
                    sources.accept(change);
                    enqueueChange(change);
                });
        publishPending();
    }

    synchronized Map<SourceChangeKey, Long> getPendingChanges() {
        return new LinkedHashMap<>(pending);
    }

    long getPublishedCount() {
        return publishedCount.sum();
    }

    long getAppliedCount() {
        return appliedCount.sum();
    }
}
