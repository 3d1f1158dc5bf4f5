package dev.platen.database.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.platen.database.Database;
import dev.platen.database.pool.ConnectionTracker.ConnectionDescriptor;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class ConnectionAgeingTest {

    private static final int POOL_SIZE = 4;

    @ParameterizedTest
    @EnumSource
    void replacesConnectionsByAgeWithoutFailingQueries(TestDatabase vendor) throws Exception {
        try (Database database = openWithFullPool(vendor)) {
            assertEveryConnectionIsReplacedUnderQueries(database);
        }
    }

    @Test
    void shortServerWaitTimeoutDoesNotCloseIdleConnections() throws Exception {
        JdbcClient root = MySqlServer.getShared().createRootClient();
        root.sql("SET GLOBAL wait_timeout = 1").update();
        try (Database database = openWithFullPool(TestDatabase.MYSQL)) {
            await().until(() -> getConnections(database).stream().allMatch(c -> c.ageSeconds() >= 2));
            executeQuery(database);
            assertThat(database.getConnectionTracker().getRetiredCount()).isZero();

            assertEveryConnectionIsReplacedUnderQueries(database);
        } finally {
            root.sql("SET GLOBAL wait_timeout = DEFAULT").update();
        }
    }

    @ParameterizedTest
    @EnumSource
    void doesNotRetireBorrowedConnection(TestDatabase vendor) throws SQLException {
        try (Database database = openWithFullPool(vendor)) {
            try (Connection borrowed = database.getDataSource().getConnection();
                    Statement statement = borrowed.createStatement()) {
                database.retireConnections();
                await().until(() -> database.getConnectionTracker().getRetiredCount() == POOL_SIZE - 1);

                assertThat(statement.execute("SELECT 1")).isTrue();
                assertThat(getConnections(database))
                        .filteredOn(ConnectionDescriptor::inUse)
                        .singleElement()
                        .matches(connection -> connection.id() <= POOL_SIZE);
            }
            await().until(() -> database.getConnectionTracker().getRetiredCount() == POOL_SIZE
                    && getConnections(database).size() == POOL_SIZE);
            assertThat(getConnections(database)).noneMatch(ConnectionDescriptor::inUse);
        }
    }

    @Test
    void countsEachRetirementOnce() throws Exception {
        try (Database database = openWithFullPool(TestDatabase.H2)) {
            database.retireConnections();
            ConcurrentRunner.runConcurrently(8, () -> {
                await().pollInterval(Duration.ofMillis(1))
                        .until(() -> database.getConnectionTracker().getRetiredCount() >= POOL_SIZE);
                return true;
            });

            assertThat(database.getConnectionTracker().getRetiredCount()).isEqualTo(POOL_SIZE);
        }
    }

    @Test
    void inMemoryH2SurvivesConnectionRetirement() {
        try (Database database = TestDatabase.H2
                .create()
                .open(Map.of(
                        "spring.datasource.url", "jdbc:h2:mem:outlives",
                        "spring.datasource.hikari.maximum-pool-size", "1"))) {
            JdbcClient jdbc = JdbcClient.create(database.getDataSource());
            jdbc.sql("CREATE TABLE t AS SELECT 7 n").update();
            database.retireConnections();

            assertThat(jdbc.sql("SELECT n FROM t").query(Integer.class).single())
                    .isEqualTo(7);
            assertThat(database.getConnectionTracker().getRetiredCount()).isOne();
        }
    }

    private static void assertEveryConnectionIsReplacedUnderQueries(Database database) throws SQLException {
        // A running pool accepts a maxLifetime below the 30s minimum that it enforces at startup.
        database.getDataSource().unwrap(HikariDataSource.class).setMaxLifetime(500);
        database.retireConnections();
        await().until(() -> database.getConnectionTracker().getRetiredCount() >= POOL_SIZE);

        AtomicBoolean stopped = new AtomicBoolean();
        ExecutorService executor = Executors.newFixedThreadPool(POOL_SIZE);
        try {
            List<Future<?>> clients = new ArrayList<>();
            for (int i = 0; i < POOL_SIZE; i++) {
                clients.add(executor.submit(() -> {
                    do {
                        executeQuery(database);
                    } while (!stopped.get());
                }));
            }
            // Nothing requests a retirement from here on, so only maxLifetime can replace a connection.
            for (int cycle = 0; cycle < 2; cycle++) {
                List<Long> previousIds =
                        await().until(() -> getConnectionIds(database), ids -> ids.size() == POOL_SIZE);
                await().atMost(Duration.ofSeconds(30))
                        .untilAsserted(() -> assertThat(getConnectionIds(database))
                                .hasSize(POOL_SIZE)
                                .doesNotContainAnyElementsOf(previousIds));
            }
            stopped.set(true);
            for (Future<?> client : clients) {
                assertThat(client).as("a client's queries").succeedsWithin(Duration.ofSeconds(30));
            }
        } finally {
            stopped.set(true);
            executor.shutdown();
        }
    }

    private static List<Long> getConnectionIds(Database database) {
        return getConnections(database).stream().map(ConnectionDescriptor::id).toList();
    }

    private static Database openWithFullPool(TestDatabase vendor) {
        Database database = vendor.create().open();
        database.awaitFullPools();
        assertThat(getConnections(database)).hasSize(POOL_SIZE);
        return database;
    }

    private static List<ConnectionDescriptor> getConnections(Database database) {
        return database.getConnectionTracker().getConnections();
    }

    private static void executeQuery(Database database) {
        assertThat(JdbcClient.create(database.getDataSource())
                        .sql("SELECT 1")
                        .query(Integer.class)
                        .single())
                .isOne();
    }
}
