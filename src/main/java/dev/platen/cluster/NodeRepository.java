package dev.platen.cluster;

import dev.platen.refresh.NodeState;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The {@code platen_nodes} table: each node's heartbeat. Ages use the database's clock, so clock skew has no effect.
 */
record NodeRepository(JdbcClient jdbc) {

    /** The node has published the changes of all its {@link InvalidationToken}s up to {@code publishedTokenNumber}. */
    record Row(NodeHeartbeat heartbeat, long publishedTokenNumber, Duration age) {}

    void saveHeartbeat(NodeHeartbeat heartbeat, long publishedTokenNumber) {
        jdbc.sql("""
                        INSERT INTO platen_nodes
                            (id, name, generation, digest, refresh_number, state, last_error, published_mark, seen_at)
                        VALUES (:id, :name, :generation, :digest, :refresh, :state, LEFT(:error, 2000), :tokenNumber,
                            UTC_TIMESTAMP(6))
                        ON DUPLICATE KEY UPDATE generation = :generation, digest = :digest, refresh_number = :refresh,
                            state = :state, last_error = LEFT(:error, 2000), published_mark = :tokenNumber,
                            seen_at = UTC_TIMESTAMP(6)
                        """)
                .param("id", heartbeat.id())
                .param("name", heartbeat.name())
                .param("generation", heartbeat.generation())
                .param("digest", heartbeat.digest())
                .param("refresh", heartbeat.refresh())
                .param("state", heartbeat.state().name())
                .param("error", heartbeat.lastError())
                .param("tokenNumber", publishedTokenNumber)
                .update();
    }

    List<Row> findAll() {
        return jdbc.sql("SELECT *, TIMESTAMPDIFF(MICROSECOND, seen_at, UTC_TIMESTAMP(6)) AS age FROM platen_nodes")
                .query((row, index) -> new Row(
                        new NodeHeartbeat(
                                row.getString("id"),
                                row.getString("name"),
                                row.getLong("generation"),
                                row.getString("digest"),
                                row.getLong("refresh_number"),
                                NodeState.valueOf(row.getString("state")),
                                row.getString("last_error")),
                        row.getLong("published_mark"),
                        Duration.of(row.getLong("age"), ChronoUnit.MICROS)))
                .list();
    }

    void deleteNode(String id) {
        jdbc.sql("DELETE FROM platen_nodes WHERE id = ?").param(id).update();
    }
}
