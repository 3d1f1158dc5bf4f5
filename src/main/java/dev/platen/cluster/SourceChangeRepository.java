package dev.platen.cluster;

import dev.platen.sources.SourceChange;
import java.time.LocalDateTime;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The {@code platen_source_changes} table: for each key, the publication count and the last node that published it. */
record SourceChangeRepository(JdbcClient jdbc, NodeId nodeId) {

    /** {@code changedAt} distinguishes rows with equal counts, which can occur after a backup is restored. */
    record Row(SourceChangeKey key, long changeCount, String node, LocalDateTime changedAt) {}

    /** The primary key is a hash, because a source name may exceed the index length limit. */
    void publishChange(SourceChangeKey key) {
        jdbc.sql("""
                        INSERT INTO platen_source_changes (subject, action, source_name, changes, node, changed_at)
                        VALUES (SHA2(CONCAT(:action, ' ', :source), 256), :action, :source, 1, :node, UTC_TIMESTAMP(6))
                        ON DUPLICATE KEY UPDATE changes = changes + 1, node = :node, changed_at = UTC_TIMESTAMP(6)
                        """)
                .param("action", key.action().name())
                .param("source", key.source())
                .param("node", nodeId.value())
                .update();
    }

    /** Oldest first. */
    List<Row> findAll() {
        return jdbc.sql(
                        "SELECT action, source_name, changes, node, changed_at FROM platen_source_changes ORDER BY changed_at")
                .query((row, index) -> new Row(
                        new SourceChangeKey(
                                SourceChange.Action.valueOf(row.getString("action")), row.getString("source_name")),
                        row.getLong("changes"),
                        row.getString("node"),
                        row.getObject("changed_at", LocalDateTime.class)))
                .list();
    }
}
