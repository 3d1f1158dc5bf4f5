package dev.platen.cluster;

import dev.platen.refresh.NodeState;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;

/** The meters {@code platen.cluster.*}. Each node reports only its own state, so there is no node tag. */
record ClusterMeters(
        SourceChangeReplicator replicator,
        ReadYourWritesTracker writeTracker,
        RefreshOutbox outbox,
        RefreshFollower follower,
        ClusterMembership membership,
        ClusterConnectivity connectivity)
        implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("platen.cluster.nodes", () -> membership.getOtherNodes().size() + 1)
                .description("Cluster members, including this node")
                .register(registry);
        Gauge.builder("platen.cluster.connected", () -> connectivity.getLastError() == null ? 1 : 0)
                .description("1 while this node is connected to the cluster")
                .register(registry);
        Gauge.builder("platen.cluster.behind", () -> follower.getStatus().state() == NodeState.CURRENT ? 0 : 1)
                .description("1 while this node cannot follow the latest refresh")
                .register(registry);
        Gauge.builder(
                        "platen.cluster.pending",
                        () -> replicator.getPendingChanges().size() + (outbox.isEmpty() ? 0 : 1))
                .description("Changes that wait to be published")
                .register(registry);
        FunctionCounter.builder("platen.cluster.published", replicator, SourceChangeReplicator::getPublishedCount)
                .description("Changes to sources written to the database")
                .register(registry);
        String appliedDescription = "Other nodes' changes to sources applied here";
        FunctionCounter.builder("platen.cluster.applied", replicator, SourceChangeReplicator::getAppliedCount)
                .description(appliedDescription)
                .tag("via", "database")
                .register(registry);
        FunctionCounter.builder("platen.cluster.applied", writeTracker, ReadYourWritesTracker::getAppliedCount)
                .description(appliedDescription)
                .tag("via", "cookie")
                .register(registry);
        FunctionCounter.builder("platen.cluster.failures", connectivity, ClusterConnectivity::getFailureCount)
                .description("Poll cycles that failed")
                .register(registry);
    }
}
