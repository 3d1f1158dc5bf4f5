package dev.platen.cluster;

import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/**
 * The latest refresh that any node has published.
 *
 * @param digest the digest of the files that it armed; null before the first refresh
 * @param forcedCount the number of refreshes that a node must follow even if it already serves their files. It is a
 *     counter so that a later refresh cannot hide a forced one.
 * @param requestedAt when it was requested, by the database's clock
 */
record ClusterRefreshState(long number, @Nullable String digest, long forcedCount, LocalDateTime requestedAt) {}
