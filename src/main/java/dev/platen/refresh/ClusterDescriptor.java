package dev.platen.refresh;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code fleet} field in the responses of the refresh endpoint.
 *
 * @param connected whether the database is reachable from this node; if not, {@code nodes} is the last state read
 * @param published whether this node's latest refresh is stored in the database
 * @param message the reason, if {@code connected} or {@code published} is false
 */
public record ClusterDescriptor(
        boolean connected, boolean published, @Nullable String message, List<Node> nodes) {

    /**
     * One node of the cluster.
     *
     * @param generation numbered per node; compare {@code digest} to determine whether two nodes serve the same files
     */
    public record Node(
            String name,
            boolean self,
            NodeState state,
            long generation,
            String digest,
            long seenSecondsAgo,
            @Nullable String lastError) {}
}
