package dev.platen.database.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.database.Database;
import dev.platen.database.DatabaseVendor;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MigrationLockTest {

    @Test
    void concurrentNodesApplyEachMigrationOnce() throws Exception {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        MigrationSet platen = MigrationSet.ofPlaten();
        MigrationSet site = MigrationSet.ofSite(Map.of(
                "V1__table.sql", "CREATE TABLE t (n INT)".getBytes(UTF_8),
                "V2__row.sql", "INSERT INTO t VALUES (1)".getBytes(UTF_8)));

        List<List<String>> byNode = ConcurrentRunner.runConcurrently(6, () -> {
            try (Database node = tempDatabase.open()) {
                List<String> applied = new ArrayList<>(new MigrationRunner(node, platen).migrate());
                applied.addAll(new MigrationRunner(node, site).migrate());
                return applied;
            }
        });

        assertThat(byNode.stream().flatMap(List::stream))
                .doesNotHaveDuplicates()
                .hasSize(platen.getMigrations(DatabaseVendor.MYSQL).size() + 2);
        assertThat(tempDatabase
                        .createJdbcClient()
                        .sql("SELECT n FROM t")
                        .query(Integer.class)
                        .list())
                .containsExactly(1);
    }

    @Test
    void acquiresLockBeforeCreatingHistory() {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        String waiterCountSql =
                "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND state = 'User lock'";

        try (Database database = tempDatabase.open()) {
            CompletableFuture<List<String>> second = MigrationLock.runWithLock(database, session -> {
                CompletableFuture<List<String>> waiting =
                        CompletableFuture.supplyAsync(new MigrationRunner(database, MigrationSet.ofPlaten())::migrate);
                await().until(() -> tempDatabase
                                .createJdbcClient()
                                .sql(waiterCountSql)
                                .query(Integer.class)
                                .single()
                        == 1);
                assertThat(tempDatabase
                                .createJdbcClient()
                                .sql("SHOW TABLES")
                                .query()
                                .listOfRows())
                        .isEmpty();
                return waiting;
            });

            assertThat(second.join()).isNotEmpty();
        }
    }

    @Test
    void upToDateNodeDoesNotWaitForLock() {
        MigrationSet site = MigrationSet.ofSite(Map.of("V1__table.sql", "CREATE TABLE t (n INT)".getBytes(UTF_8)));
        try (Database database = TestDatabase.MYSQL.create().open()) {
            MigrationRunner runner = new MigrationRunner(database, site);
            runner.migrate();

            List<String> applied = MigrationLock.runWithLock(
                    database,
                    session -> CompletableFuture.supplyAsync(runner::migrate)
                            .orTimeout(30, TimeUnit.SECONDS)
                            .join());

            assertThat(applied).isEmpty();
        }
    }

    @Test
    void migrationMayExceedSocketTimeout() {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        MigrationSet site = MigrationSet.ofSite(Map.of("V1__slow.sql", "DO SLEEP(2)".getBytes(UTF_8)));

        try (Database database = tempDatabase.open(
                Map.of("spring.datasource.url", tempDatabase.connectionDetails().url() + "&socketTimeout=1500"))) {
            assertThat(new MigrationRunner(database, site).migrate()).hasSize(1);
        }
    }
}
