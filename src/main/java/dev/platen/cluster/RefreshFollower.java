package dev.platen.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.refresh.NodeState;
import dev.platen.refresh.RefreshService;
import dev.platen.site.ArmedGenerationHolder;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Applies the cluster's latest refresh to this node. It has a dedicated thread, so that a long compilation or migration
 * delays no invalidation. It arms, compiles and migrates only files whose digest matches the refresh.
 */
final class RefreshFollower implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(RefreshFollower.class);

    private static final long MIN_RETRY_DELAY_NANOS = MILLISECONDS.toNanos(400);
    private static final long MAX_RETRY_DELAY_NANOS = SECONDS.toNanos(30);

    /** Limits file scanning to 5% of the time, for a site of any size. */
    private static final int SCAN_DELAY_FACTOR = 20;

    /** This node's result for the refresh whose number is {@code refresh}. */
    record FollowStatus(
            long refresh, NodeState state, @Nullable String error) {}

    private final RefreshService refreshService;
    private final ArmedGenerationHolder generationHolder;
    private final RefreshOutbox outbox;
    private final PollSignal pollSignal;
    private final ClusterRefreshState refreshBeforeStart;
    private final ThreadPoolExecutor worker = new ThreadPoolExecutor(
            1,
            1,
            0,
            SECONDS,
            new ArrayBlockingQueue<>(1),
            new CustomizableThreadFactory("platen-follower-"),
            new ThreadPoolExecutor.DiscardOldestPolicy());

    /** Written by the poller thread. */
    private volatile ClusterRefreshState latest;

    /** Written by the worker, to which the fields below are confined. */
    private volatile FollowStatus status;

    private ClusterRefreshState lastProcessed;
    private long processedLocalForcedCount;
    private boolean forcedRefreshPending;
    private long nextAttemptNanos = System.nanoTime();
    private long backoffNanos = MIN_RETRY_DELAY_NANOS;

    RefreshFollower(
            RefreshService refreshService,
            ArmedGenerationHolder generationHolder,
            RefreshOutbox outbox,
            ClusterStateRepository clusterState,
            PollSignal pollSignal) {
        this.refreshService = refreshService;
        this.generationHolder = generationHolder;
        this.outbox = outbox;
        this.pollSignal = pollSignal;
        this.refreshBeforeStart = clusterState.readLatestRefresh();
        this.latest = refreshBeforeStart;
        this.lastProcessed = refreshBeforeStart;
        this.status = new FollowStatus(refreshBeforeStart.number(), NodeState.CURRENT, null);
    }

    /**
     * Submits the refresh that the poller has read. Does not block.
     *
     * @param served whether any node serves the files of {@code refresh}. If none does and the refresh predates this
     *     node's start, the cluster has been redeployed since, and the refresh is ignored.
     * @param localForcedCount how many of {@code refresh.forcedCount()} this node has published
     */
    void submitRefresh(ClusterRefreshState refresh, boolean served, long localForcedCount) {
        latest = refresh;
        String digest = served || !refresh.equals(refreshBeforeStart) ? refresh.digest() : null;
        worker.execute(() -> processRefresh(refresh, digest, localForcedCount));
    }

    private void processRefresh(ClusterRefreshState refresh, @Nullable String digest, long localForcedCount) {
        if (isSuperseded(refresh)) {
            return;
        }
        if (!refresh.equals(lastProcessed)) {
            if (refresh.forcedCount() != lastProcessed.forcedCount()) {
                forcedRefreshPending = refresh.forcedCount() - lastProcessed.forcedCount()
                        != localForcedCount - processedLocalForcedCount;
            }
            processedLocalForcedCount = localForcedCount;
            lastProcessed = refresh;
            nextAttemptNanos = System.nanoTime();
            backoffNanos = MIN_RETRY_DELAY_NANOS;
        }
        if (digest == null || (!forcedRefreshPending && servesDigest(digest))) {
            updateStatus(refresh, NodeState.CURRENT, null);
        } else if (System.nanoTime() - nextAttemptNanos >= 0) {
            followRefresh(refresh, digest);
        }
    }

    private void followRefresh(ClusterRefreshState refresh, String digest) {
        long startNanos = System.nanoTime();
        try {
            if (refreshService.refreshIfDigestMatches(digest) || servesDigest(digest)) {
                forcedRefreshPending = false;
                updateStatus(refresh, NodeState.CURRENT, null);
            } else {
                delayNextAttempt(Math.max(MIN_RETRY_DELAY_NANOS, SCAN_DELAY_FACTOR * (System.nanoTime() - startNanos)));
                updateStatus(
                        refresh,
                        NodeState.DIFFERS,
                        "This node's files are not those of the latest refresh (digest %.12s). It keeps its generation until they match."
                                .formatted(digest));
            }
        } catch (RuntimeException | Error e) {
            backoffNanos = Math.min(2 * backoffNanos, MAX_RETRY_DELAY_NANOS);
            delayNextAttempt(backoffNanos);
            if (!(e instanceof DiagnosticException)) {
                log.error("Failed to apply cluster refresh {}", refresh.number(), e);
            }
            updateStatus(refresh, NodeState.REFUSED, e instanceof DiagnosticException ? e.getMessage() : e.toString());
        }
    }

    private boolean servesDigest(String digest) {
        return generationHolder
                .getGeneration()
                .files()
                .application()
                .getDigest()
                .equals(digest);
    }

    /** Reads the outbox first: the poller clears it only after submitting the refresh that it read back. */
    private boolean isSuperseded(ClusterRefreshState refresh) {
        return !outbox.isEmpty() || !refresh.equals(latest);
    }

    private void delayNextAttempt(long delayNanos) {
        nextAttemptNanos = System.nanoTime() + Math.min(delayNanos, MAX_RETRY_DELAY_NANOS);
    }

    private void updateStatus(ClusterRefreshState refresh, NodeState state, @Nullable String error) {
        FollowStatus newStatus = new FollowStatus(refresh.number(), state, error);
        if (!newStatus.equals(status) && !isSuperseded(refresh)) {
            if (state == NodeState.DIFFERS) {
                log.warn("{}", error);
            }
            status = newStatus;
            pollSignal.wakeUp();
        }
    }

    FollowStatus getStatus() {
        return status;
    }

    long getLatestRefreshNumber() {
        return latest.number();
    }

    /** Does not interrupt the worker, which may be in a database call. */
    @Override
    public void close() {
        worker.shutdown();
    }
}
