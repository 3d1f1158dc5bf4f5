package dev.platen.cluster;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;

/**
 * The only thread that accesses the cluster tables after startup. Each poll cycle publishes the pending local changes,
 * then reads the remote ones. It is not a scheduled task, because a {@link PollSignal} can start a cycle early.
 */
final class ClusterPoller implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(ClusterPoller.class);

    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(2);

    private final SourceChangeReplicator replicator;
    private final ReadYourWritesTracker writeTracker;
    private final RefreshOutbox outbox;
    private final ClusterStateRepository clusterState;
    private final RefreshFollower follower;
    private final ClusterMembership membership;
    private final ClusterConnectivity connectivity;
    private final PollSignal pollSignal;
    private final Thread thread = new Thread(this::run, "platen-cluster-poller");
    private volatile boolean closing;

    /**
     * Confined to the poller thread. A refresh stays in the outbox until a cycle has read it back; this field prevents
     * it from being published twice.
     */
    private RefreshOutbox.@Nullable PendingRefresh lastPublished;

    /** The number of forced refreshes that this node has published. Confined to the poller thread. */
    private long localForcedCount;

    ClusterPoller(
            SourceChangeReplicator replicator,
            ReadYourWritesTracker writeTracker,
            RefreshOutbox outbox,
            ClusterStateRepository clusterState,
            RefreshFollower follower,
            ClusterMembership membership,
            ClusterConnectivity connectivity,
            PollSignal pollSignal) {
        this.replicator = replicator;
        this.writeTracker = writeTracker;
        this.outbox = outbox;
        this.clusterState = clusterState;
        this.follower = follower;
        this.membership = membership;
        this.connectivity = connectivity;
        this.pollSignal = pollSignal;
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        connectivity.resetTimers();
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        try {
            for (boolean signalled = true; !closing; signalled = pollSignal.awaitNextPoll()) {
                try {
                    poll(signalled);
                    connectivity.recordSuccess();
                } catch (RuntimeException | Error e) {
                    connectivity.recordFailure(e);
                }
            }
            leaveCluster();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void poll(boolean signalled) {
        RefreshOutbox.PendingRefresh pendingRefresh = outbox.peek();
        long tokenNumber = writeTracker.getLastTokenNumber();
        publishPending(pendingRefresh);
        replicator.applyRemoteChanges();
        // The membership was read before the changes, so every change up to each node's token number is applied.
        membership
                .getOtherNodes()
                .forEach(row ->
                        writeTracker.recordReplicatedNumber(row.heartbeat().id(), row.publishedTokenNumber()));
        ClusterRefreshState latest = clusterState.readLatestRefresh();
        follower.submitRefresh(latest, membership.isDigestServed(latest.digest()), localForcedCount);
        if (pendingRefresh != null) {
            outbox.markPublished(pendingRefresh);
            pollSignal.wakeUp();
        }
        membership.exchangeHeartbeats(tokenNumber, signalled);
        if (connectivity.isStable()) {
            membership.evictExpiredNodes(replicator::invalidateOnAllNodes);
        }
    }

    private void publishPending(RefreshOutbox.@Nullable PendingRefresh pendingRefresh) {
        if (pendingRefresh != null && !pendingRefresh.equals(lastPublished)) {
            clusterState.publishRefresh(pendingRefresh);
            lastPublished = pendingRefresh;
            if (pendingRefresh.forced()) {
                localForcedCount++;
            }
        }
        replicator.publishPending();
    }

    /** If the last changes cannot be published, the node stays registered, so its eviction invalidates the sources. */
    private void leaveCluster() {
        try {
            publishPending(outbox.peek());
            membership.deregisterLocalNode();
        } catch (RuntimeException e) {
            log.warn("Failed to deregister this node from the cluster: {}", e.getMessage());
        }
    }

    /** Runs after the last response has been sent and before the database is closed. */
    @Override
    public void close() throws InterruptedException {
        closing = true;
        pollSignal.wakeUp();
        thread.join(SHUTDOWN_TIMEOUT.toMillis());
    }
}
