package dev.platen.cluster;

import dev.platen.refresh.ClusterCoordinator;
import dev.platen.refresh.ClusterDescriptor;
import dev.platen.refresh.NodeState;
import dev.platen.site.Generation;
import dev.platen.site.RefreshCause;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Connects the refresh service to the cluster. Uses only in-memory state, so an unresponsive database cannot block it.
 */
record DatabaseClusterCoordinator(
        RefreshOutbox outbox,
        RefreshFollower follower,
        LocalNode localNode,
        ClusterMembership membership,
        ClusterConnectivity connectivity,
        PollSignal pollSignal)
        implements ClusterCoordinator {

    private static final Duration CONVERGENCE_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    /** A trigger-file refresh is not forced on other nodes: on a shared volume, each of them publishes the same one. */
    @Override
    public void onArmed(Generation generation, RefreshCause cause, long startNanos) {
        if (cause == RefreshCause.REQUEST || cause == RefreshCause.TRIGGER) {
            String digest = generation.files().application().getDigest();
            outbox.put(new RefreshOutbox.PendingRefresh(digest, cause == RefreshCause.REQUEST, startNanos));
            pollSignal.wakeUp();
        }
    }

    @Override
    public ClusterDescriptor describeCluster() {
        boolean published = outbox.isEmpty();
        long latestRefreshNumber = published ? follower.getLatestRefreshNumber() : Long.MAX_VALUE;
        List<ClusterDescriptor.Node> nodes = Stream.concat(
                        Stream.of(new NodeRepository.Row(localNode.createHeartbeat(), 0, Duration.ZERO)),
                        membership.getOtherNodes().stream())
                .map(row -> describeNode(row, latestRefreshNumber))
                .sorted(Comparator.comparing(ClusterDescriptor.Node::name))
                .toList();
        String error = connectivity.getLastError();
        return new ClusterDescriptor(error == null, published, formatMessage(published, error), nodes);
    }

    @Override
    public ClusterDescriptor awaitConvergence() {
        long deadlineNanos = System.nanoTime() + CONVERGENCE_TIMEOUT.toNanos();
        ClusterDescriptor cluster = describeCluster();
        while (cluster.connected()
                && cluster.nodes().stream().anyMatch(node -> node.state() == NodeState.FOLLOWING)
                && System.nanoTime() - deadlineNanos < 0) {
            pollSignal.wakeUp();
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
            cluster = describeCluster();
        }
        return cluster;
    }

    private ClusterDescriptor.Node describeNode(NodeRepository.Row row, long latestRefreshNumber) {
        NodeHeartbeat heartbeat = row.heartbeat();
        NodeState state = heartbeat.refresh() < latestRefreshNumber ? NodeState.FOLLOWING : heartbeat.state();
        return new ClusterDescriptor.Node(
                heartbeat.name(),
                localNode.id().matches(heartbeat.id()),
                row.age().compareTo(ClusterConnectivity.HEARTBEAT_TIMEOUT) > 0 ? NodeState.SILENT : state,
                heartbeat.generation(),
                heartbeat.digest(),
                row.age().toSeconds(),
                heartbeat.lastError());
    }

    private static @Nullable String formatMessage(boolean published, @Nullable String error) {
        String cause = error == null ? "" : " (" + error + ")";
        if (!published) {
            return "Only this node is refreshed so far: the database has not responded" + cause
                    + ". The refresh is published to the other nodes when it does.";
        }
        return error == null ? null : "The database is unavailable" + cause + ". The node list is the last known one.";
    }
}
