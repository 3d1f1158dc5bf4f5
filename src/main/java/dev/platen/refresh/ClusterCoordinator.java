package dev.platen.refresh;

import dev.platen.site.Generation;
import dev.platen.site.RefreshCause;

/** Propagates refreshes to the other nodes that serve this site. The bean is absent if there can be no cluster. */
public interface ClusterCoordinator {

    /**
     * Called for each armed generation, before the next refresh starts. Must not block or throw.
     *
     * @param startNanos {@link System#nanoTime} just before the generation's files were read
     */
    void onArmed(Generation generation, RefreshCause cause, long startNanos);

    /** Returns the cluster's state for the refresh endpoint. Never blocks. */
    ClusterDescriptor describeCluster();

    /**
     * Like {@link #describeCluster}, but first waits, up to a short timeout, for all nodes to process the latest
     * refresh.
     */
    ClusterDescriptor awaitConvergence();
}
