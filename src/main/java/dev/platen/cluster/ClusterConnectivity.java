package dev.platen.cluster;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Tracks whether poll cycles reach the database. The poller thread writes; any thread may read. */
final class ClusterConnectivity {

    private static final Logger log = LoggerFactory.getLogger(ClusterConnectivity.class);

    /** A node or the database counts as unresponsive after this long without a heartbeat or a successful poll. */
    static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(4);

    private final LongAdder failureCount = new LongAdder();
    private volatile long lastPollNanos = System.nanoTime();
    private volatile long connectedSinceNanos = lastPollNanos;
    private volatile @Nullable String lastFailure;

    /** Restarts both timers, so that startup time or an outage does not count as polling time. */
    void resetTimers() {
        lastPollNanos = System.nanoTime();
        connectedSinceNanos = lastPollNanos;
    }

    void recordSuccess() {
        if (lastFailure != null) {
            log.info("Reconnected to the cluster");
        }
        if (getLastError() != null) {
            resetTimers();
        }
        lastPollNanos = System.nanoTime();
        lastFailure = null;
    }

    void recordFailure(Throwable cause) {
        Throwable rootCause = NestedExceptionUtils.getMostSpecificCause(cause);
        String reason = Objects.toString(rootCause.getMessage(), rootCause.toString());
        if (lastFailure == null) {
            log.warn("Disconnected from the cluster; this node continues to serve, and queues its changes: {}", reason);
        }
        lastFailure = reason;
        failureCount.increment();
    }

    /** Returns null while connected. */
    @Nullable
    String getLastError() {
        String error = lastFailure;
        long elapsedNanos = System.nanoTime() - lastPollNanos;
        return error == null && elapsedNanos > HEARTBEAT_TIMEOUT.toNanos()
                ? "no response for " + Duration.ofNanos(elapsedNanos).toSeconds() + "s"
                : error;
    }

    /** False just after an outage, when every node's heartbeat looks expired until it has had time to send another. */
    boolean isStable() {
        return getLastError() == null && System.nanoTime() - connectedSinceNanos > HEARTBEAT_TIMEOUT.toNanos();
    }

    long getFailureCount() {
        return failureCount.sum();
    }
}
