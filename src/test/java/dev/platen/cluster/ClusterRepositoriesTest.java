package dev.platen.cluster;

import static dev.platen.sources.SourceChange.Action.INVALIDATE;
import static dev.platen.sources.SourceChange.Action.RELOAD;
import static dev.platen.sources.SourceChange.Action.REMOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.database.Database;
import dev.platen.database.migration.PlatenTables;
import dev.platen.sources.SourceChange;
import dev.platen.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Replication through the cluster tables. The tests call each step directly, so the order is deterministic. */
class ClusterRepositoriesTest {

    @AutoClose
    static Database database;

    static JdbcClient jdbc;

    private final List<SourceChange> appliedChanges = new ArrayList<>();
    private SourceChangeReplicator localReplicator;
    private SourceChangeReplicator remoteReplicator;

    @BeforeAll
    static void openDatabase() {
        database = PlatenTables.createTables(TestDatabase.MYSQL.create().open());
        jdbc = JdbcClient.create(database.getDataSource());
    }

    @BeforeEach
    void resetCluster() {
        jdbc.sql("DELETE FROM platen_source_changes").update();
        jdbc.sql("DELETE FROM platen_fleet").update();
        createStateRepository().ensureRow();
        localReplicator =
                new SourceChangeReplicator(new SourceChangeRepository(jdbc, NodeId.random()), appliedChanges::add);
        remoteReplicator = new SourceChangeReplicator(new SourceChangeRepository(jdbc, NodeId.random()), change -> {});
    }

    private static ClusterStateRepository createStateRepository() {
        return new ClusterStateRepository(jdbc, NodeId.random());
    }

    private static SourceChange createChange(SourceChange.Action action, String source) {
        return new SourceChange(action, Set.of(source));
    }

    private static void publishChanges(SourceChangeReplicator replicator, SourceChange... changes) {
        List.of(changes).forEach(replicator::enqueueChange);
        replicator.publishPending();
    }

    @Test
    void nodeDepartureInvalidatesSourcesThatPostsHaveNamed() {
        publishChanges(remoteReplicator, createChange(INVALIDATE, "http-source"), createChange(RELOAD, "other"));
        localReplicator.applyRemoteChanges();
        remoteReplicator.applyRemoteChanges();
        appliedChanges.clear();

        remoteReplicator.invalidateOnAllNodes();
        localReplicator.applyRemoteChanges();

        assertThat(appliedChanges)
                .containsExactlyInAnyOrder(SourceChangeKey.ALL_SQL.toChange(), createChange(INVALIDATE, "http-source"));
    }

    @Test
    void coalescesChangesBetweenPollCycles() {
        for (int post = 0; post < 1000; post++) {
            remoteReplicator.enqueueChange(createChange(INVALIDATE, "a"));
        }
        remoteReplicator.publishPending();
        remoteReplicator.publishPending();

        assertThat(jdbc.sql("SELECT changes FROM platen_source_changes")
                        .query(Long.class)
                        .list())
                .containsExactly(1L);
    }

    @Test
    void compactsRepeatedChangesInLatestOrder() {
        for (int iteration = 0; iteration < 20; iteration++) {
            publishChanges(
                    remoteReplicator, createChange(RELOAD, "a"), createChange(REMOVE, "a"), createChange(RELOAD, "a"));
        }

        localReplicator.applyRemoteChanges();
        localReplicator.applyRemoteChanges();

        assertThat(appliedChanges).containsExactly(createChange(REMOVE, "a"), createChange(RELOAD, "a"));
        assertThat(new SourceChangeRepository(jdbc, NodeId.random()).findAll()).hasSize(2);
    }

    @Test
    void appliesChangeCommittedOutOfOrder() throws SQLException {
        try (Connection slow = database.getDataSource().getConnection()) {
            slow.setAutoCommit(false);
            new SourceChangeRepository(JdbcClient.create(new SingleConnectionDataSource(slow, true)), NodeId.random())
                    .publishChange(new SourceChangeKey(INVALIDATE, "first"));
            publishChanges(remoteReplicator, createChange(INVALIDATE, "second"));
            localReplicator.applyRemoteChanges();
            slow.commit();
        }
        localReplicator.applyRemoteChanges();

        assertThat(appliedChanges)
                .containsExactly(createChange(INVALIDATE, "second"), createChange(INVALIDATE, "first"));
    }

    @Test
    void localChangeDoesNotHideRemoteChange() {
        publishChanges(localReplicator, createChange(INVALIDATE, "a"));
        localReplicator.applyRemoteChanges();
        assertThat(appliedChanges).isEmpty();

        publishChanges(remoteReplicator, createChange(INVALIDATE, "a"));
        publishChanges(localReplicator, createChange(INVALIDATE, "a"));
        localReplicator.applyRemoteChanges();

        assertThat(appliedChanges).containsExactly(createChange(INVALIDATE, "a"));
    }

    @Test
    void retainsChangeWhenPublicationFails() {
        jdbc.sql("RENAME TABLE platen_source_changes TO renamed").update();
        try {
            assertThatThrownBy(() -> publishChanges(remoteReplicator, createChange(REMOVE, "a")))
                    .isInstanceOf(DataAccessException.class);
        } finally {
            jdbc.sql("RENAME TABLE renamed TO platen_source_changes").update();
        }
        remoteReplicator.publishPending();
        localReplicator.applyRemoteChanges();

        assertThat(appliedChanges).containsExactly(createChange(REMOVE, "a"));
    }

    @Test
    void preservesSourceNames() {
        SourceChange[] changes = {
            createChange(RELOAD, "été"), createChange(RELOAD, "Été"), createChange(RELOAD, "n".repeat(5000))
        };

        publishChanges(remoteReplicator, changes);
        localReplicator.applyRemoteChanges();

        assertThat(appliedChanges).containsExactly(changes);
    }

    @Test
    void lastRequestedRefreshWins() {
        createStateRepository().publishRefresh(createRefreshRequestedAgo("second", 60));
        createStateRepository().publishRefresh(createRefreshRequestedAgo("first", 120));
        assertThat(createStateRepository().readLatestRefresh().digest()).isEqualTo("second");

        createStateRepository().publishRefresh(createRefreshRequestedAgo("third", 0));
        assertThat(createStateRepository().readLatestRefresh().digest()).isEqualTo("third");
    }

    @Test
    void publishesRefreshAfterDatabaseClockMovesBack() {
        jdbc.sql("UPDATE platen_fleet SET asked_at = UTC_TIMESTAMP() + INTERVAL 1 HOUR")
                .update();

        createStateRepository().publishRefresh(createRefreshRequestedAgo("now", 0));

        assertThat(createStateRepository().readLatestRefresh().digest()).isEqualTo("now");
    }

    @Test
    void replacementOfForcedPendingRefreshIsForced() {
        RefreshOutbox outbox = new RefreshOutbox();

        outbox.put(new RefreshOutbox.PendingRefresh("asked", true, 1));
        outbox.put(new RefreshOutbox.PendingRefresh("touched", false, 2));

        assertThat(outbox.peek()).isEqualTo(new RefreshOutbox.PendingRefresh("touched", true, 2));
    }

    private static RefreshOutbox.PendingRefresh createRefreshRequestedAgo(String digest, int seconds) {
        return new RefreshOutbox.PendingRefresh(
                digest, true, System.nanoTime() - Duration.ofSeconds(seconds).toNanos());
    }

    @Test
    void joiningNodePreservesCookieKey() {
        byte[] key = createStateRepository().readCookieKey();

        createStateRepository().ensureRow();

        assertThat(createStateRepository().readCookieKey()).hasSize(32).isEqualTo(key);
    }
}
