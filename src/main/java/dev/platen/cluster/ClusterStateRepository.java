package dev.platen.cluster;

import java.security.SecureRandom;
import java.time.LocalDateTime;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The {@code platen_fleet} table: one row with the latest refresh and the key that signs invalidation cookies. */
record ClusterStateRepository(JdbcClient jdbc, NodeId nodeId) {

    /** Inserts the row unless it exists. */
    void ensureRow() {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        jdbc.sql("INSERT INTO platen_fleet (id, cookie_key) VALUES (1, ?) ON DUPLICATE KEY UPDATE id = id")
                .param(key)
                .update();
    }

    byte[] readCookieKey() {
        return jdbc.sql("SELECT cookie_key FROM platen_fleet")
                .query((row, index) -> row.getBytes(1))
                .single();
    }

    /**
     * Stores {@code refresh} as the latest unless another was requested after it (last writer wins): refreshes queued
     * during an outage arrive in any order. Only the database's clock is compared, and a stored time in the future,
     * left by a clock adjustment, is ignored. A forced refresh increments {@code forced_count} even if it is
     * superseded.
     */
    void publishRefresh(RefreshOutbox.PendingRefresh refresh) {
        LocalDateTime now =
                jdbc.sql("SELECT UTC_TIMESTAMP(6)").query(LocalDateTime.class).single();
        String incrementSql = "UPDATE platen_fleet SET refresh_number = refresh_number + 1"
                + (refresh.forced() ? ", forced_count = forced_count + 1, forced_by = :node" : "");
        int updatedCount = jdbc.sql(incrementSql + """
                        , digest = :digest, node = :node, asked_at = :requestedAt
                        WHERE id = 1 AND (asked_at < :requestedAt OR asked_at > UTC_TIMESTAMP(6) OR node = :node)
                        """)
                .param("requestedAt", now.minusNanos(System.nanoTime() - refresh.startNanos()))
                .param("digest", refresh.digest())
                .param("node", nodeId.value())
                .update();
        if (updatedCount == 0 && refresh.forced()) {
            jdbc.sql(incrementSql).param("node", nodeId.value()).update();
        }
    }

    ClusterRefreshState readLatestRefresh() {
        return jdbc.sql("SELECT refresh_number, digest, forced_count, asked_at FROM platen_fleet")
                .query((row, index) -> new ClusterRefreshState(
                        row.getLong("refresh_number"),
                        row.getString("digest"),
                        row.getLong("forced_count"),
                        row.getObject("asked_at", LocalDateTime.class)))
                .single();
    }
}
