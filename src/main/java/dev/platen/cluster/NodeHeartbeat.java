package dev.platen.cluster;

import dev.platen.refresh.NodeState;
import org.jspecify.annotations.Nullable;

/**
 * The status that a node publishes.
 *
 * @param refresh the number of the cluster refresh that {@code state} refers to
 */
record NodeHeartbeat(
        String id,
        String name,
        long generation,
        String digest,
        long refresh,
        NodeState state,
        @Nullable String lastError) {}
