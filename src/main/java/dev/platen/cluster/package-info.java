/**
 * Replicates refreshes and source changes between the nodes that share a MySQL database.
 *
 * <p>Replication is state-based: the database stores the latest state and no log. There is one row for the latest
 * refresh, one for each action ever applied to a source, and one for each node. Each poll cycle reads all rows and
 * applies those that changed. Commit order therefore cannot hide a change, the tables do not grow over time, and a node
 * that was disconnected needs no separate recovery. Only the {@link dev.platen.cluster.ClusterPoller} thread accesses
 * the tables; request threads never do.
 */
@NullMarked
package dev.platen.cluster;

import org.jspecify.annotations.NullMarked;
