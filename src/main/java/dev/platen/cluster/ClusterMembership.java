package dev.platen.cluster;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Heartbeat-based membership: a snapshot of the other nodes. Nothing blocks on it and there is no quorum. Evicting a
 * live node costs each node one reload of its SQL sources, and the node rejoins with its next heartbeat. Only the
 * poller thread writes.
 */
final class ClusterMembership {

    private static final Logger log = LoggerFactory.getLogger(ClusterMembership.class);

    private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(1);

    private record MembershipSnapshot(List<NodeRepository.Row> rows, long readAtNanos) {

        Duration getAge() {
            return Duration.ofNanos(System.nanoTime() - readAtNanos);
        }
    }

    private final NodeRepository repository;
    private final LocalNode localNode;
    private final Duration departureTimeout;
    private volatile MembershipSnapshot snapshot;
    private @Nullable NodeHeartbeat lastHeartbeat;
    private long lastHeartbeatNanos;

    ClusterMembership(NodeRepository repository, LocalNode localNode, Duration departureTimeout) {
        this.repository = repository;
        this.localNode = localNode;
        this.departureTimeout = departureTimeout;
        this.snapshot = readSnapshot();
    }

    /**
     * Sends a heartbeat and reads the membership once per {@code HEARTBEAT_INTERVAL}. A changed heartbeat is sent
     * immediately, and the membership is read immediately if {@code signalled}.
     */
    void exchangeHeartbeats(long publishedTokenNumber, boolean signalled) {
        NodeHeartbeat heartbeat = localNode.createHeartbeat();
        boolean heartbeatDue = System.nanoTime() - lastHeartbeatNanos >= HEARTBEAT_INTERVAL.toNanos();
        if (heartbeatDue || !heartbeat.equals(lastHeartbeat)) {
            repository.saveHeartbeat(heartbeat, publishedTokenNumber);
            lastHeartbeat = heartbeat;
            lastHeartbeatNanos = System.nanoTime();
        }
        if (signalled || snapshot.getAge().compareTo(HEARTBEAT_INTERVAL) >= 0) {
            snapshot = readSnapshot();
        }
    }

    private MembershipSnapshot readSnapshot() {
        List<NodeRepository.Row> rows = repository.findAll().stream()
                .filter(row -> !localNode.id().matches(row.heartbeat().id()))
                .toList();
        return new MembershipSnapshot(rows, System.nanoTime());
    }

    /**
     * Deletes the nodes whose last heartbeat is older than {@code platen.cluster.departure}. Runs
     * {@code invalidateSources} first; if it throws, no node is deleted.
     */
    void evictExpiredNodes(Runnable invalidateSources) {
        List<NodeRepository.Row> expired =
                snapshot.rows().stream().filter(this::isExpired).toList();
        if (!expired.isEmpty()) {
            invalidateSources.run();
            for (NodeRepository.Row row : expired) {
                log.warn(
                        "Evicting node {}: no heartbeat for {}s (platen.cluster.departure={}s)",
                        row.heartbeat().name(),
                        row.age().toSeconds(),
                        departureTimeout.toSeconds());
                repository.deleteNode(row.heartbeat().id());
            }
            snapshot = readSnapshot();
        }
    }

    private boolean isExpired(NodeRepository.Row row) {
        return row.age().compareTo(departureTimeout) > 0;
    }

    void deregisterLocalNode() {
        repository.deleteNode(localNode.id().value());
    }

    /** Returns the unexpired nodes with their current heartbeat ages, which keep growing during a database outage. */
    List<NodeRepository.Row> getOtherNodes() {
        MembershipSnapshot currentSnapshot = snapshot;
        return currentSnapshot.rows().stream()
                .filter(row -> !isExpired(row))
                .map(row -> new NodeRepository.Row(
                        row.heartbeat(), row.publishedTokenNumber(), row.age().plus(currentSnapshot.getAge())))
                .toList();
    }

    boolean isDigestServed(@Nullable String digest) {
        return getOtherNodes().stream().anyMatch(row -> row.heartbeat().digest().equals(digest));
    }
}
