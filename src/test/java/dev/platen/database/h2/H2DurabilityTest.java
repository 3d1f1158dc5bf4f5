package dev.platen.database.h2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.database.Database;
import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.database.h2.FaultInjectingFilePath.Listener;
import dev.platen.database.migration.PlatenTables;
import dev.platen.ids.GlobalIds;
import dev.platen.ids.IdProperties;
import dev.platen.testing.TempDatabase;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.GZIPInputStream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** bench/kill tests the same properties on a real process. */
class H2DurabilityTest {

    private static final String FILE_NAME = "platen.mv.db";
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final int ROW_BYTES = 200;

    /** One write in this many is a crash point. With {@code -DcrashPointInterval=1}, every write is. */
    private static final int CRASH_POINT_INTERVAL = Integer.getInteger("crashPointInterval", 40);

    @TempDir
    private Path dataDirectory;

    @TempDir
    private Path copyDirectory;

    /**
     * Release 0.1.0 wrote both files with default settings, serving bench/sites/kill for over a minute. One process
     * got SIGTERM and the other SIGKILL. H2's own recovery loses the last posts of the second. Never regenerate them.
     */
    @ParameterizedTest
    @CsvSource({"stopped, 176, 1500", "killed, 155, 1500"})
    void opensAFileOfTheFirstReleaseWithEveryAcknowledgedWrite(String name, long postCount, long maxId)
            throws IOException {
        Path fixture = Path.of("src/test/resources/used-databases/aged-" + name + ".mv.db.gz");
        try (InputStream content = new GZIPInputStream(Files.newInputStream(fixture))) {
            Files.copy(content, dataDirectory.resolve(FILE_NAME));
        }

        for (int start = 0; start < 2; start++) {
            try (Database database = Database.openEmbedded(dataDirectory)) {
                JdbcClient jdbc = JdbcClient.create(database.getDataSource());
                assertThat(queryLong(jdbc, "SELECT COUNT(*) FROM entry JOIN audit USING (serial, message)"))
                        .isEqualTo(postCount);
                assertThat(queryLong(jdbc, "SELECT next_id FROM global_ids WHERE class_name = 'order'"))
                        .isGreaterThan(maxId);
            }
        }
    }

    @Test
    void losesNoCommitInACrashDuringAnyWrite() throws SQLException {
        AtomicInteger committedCount = new AtomicInteger();
        AtomicInteger compactionCrashCount = new AtomicInteger();
        AtomicBoolean compacting = new AtomicBoolean();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Random random = new Random(1);
        TempDatabase tempDatabase = FaultInjectingFilePath.createDatabase(dataDirectory, new Listener() {
            @Override
            public void beforeWrite(long endOffset) {
                if (committedCount.get() > 0 && random.nextInt(CRASH_POINT_INTERVAL) == 0) {
                    compactionCrashCount.addAndGet(compacting.get() ? 1 : 0);
                    try {
                        assertThat(countRowsAfterRecovery(Files.readAllBytes(dataDirectory.resolve(FILE_NAME))))
                                .isBetween((long) committedCount.get(), committedCount.get() + 1L);
                    } catch (IOException | RuntimeException | AssertionError e) {
                        failure.compareAndSet(null, e);
                    }
                }
            }
        });

        try (Connection connection =
                        tempDatabase.connectionDetails().createDataSource().getConnection();
                H2Compactor compactor = new H2Compactor(getStore(connection), new H2WriteLock())) {
            JdbcClient jdbc = createTable(JdbcClient.create(new SingleConnectionDataSource(connection, true)));
            for (int batch = 0; batch < 4; batch++) {
                for (int row = 0; row < 80; row++) {
                    insertRow(jdbc);
                    committedCount.incrementAndGet();
                }
                compacting.set(true);
                for (int step = 0; step < 4; step++) {
                    compactor.runStep();
                }
                compacting.set(false);
            }
        }

        assertThat(failure.get()).isNull();
        assertThat(compactionCrashCount).hasPositiveValue();
    }

    @Test
    void shrinksTheFileToASmallMultipleOfItsData() {
        int rowCount = 2_000;
        try (Database database = Database.openEmbedded(dataDirectory)) {
            JdbcClient jdbc = createTable(JdbcClient.create(database.getDataSource()));
            for (int row = 0; row < rowCount; row++) {
                insertRow(jdbc);
            }

            await().atMost(TIMEOUT)
                    .untilAsserted(() -> assertThat(Files.size(dataDirectory.resolve(FILE_NAME)))
                            .isLessThan(4L * rowCount * ROW_BYTES + (1 << 20)));
            assertThat(queryLong(jdbc, "SELECT COUNT(*) FROM note")).isEqualTo(rowCount);
        }
    }

    @Test
    void compactionDoesNotGrowTheFileWhileAQueryRetainsOldVersions() throws SQLException {
        TempDatabase tempDatabase = FaultInjectingFilePath.createDatabase(dataDirectory, new Listener() {});
        try (Connection connection =
                        tempDatabase.connectionDetails().createDataSource().getConnection();
                H2Compactor compactor = new H2Compactor(getStore(connection), new H2WriteLock())) {
            MVStore store = getStore(connection);
            JdbcClient jdbc = createTable(JdbcClient.create(new SingleConnectionDataSource(connection, true)));
            MVStore.TxCounter query = store.registerVersionUsage();
            for (int row = 0; row < 200; row++) {
                insertRow(jdbc);
            }
            compactor.runStep();
            long fileBytes = store.getFileStore().size();

            for (int step = 0; step < 5; step++) {
                compactor.runStep();
            }
            store.deregisterVersionUsage(query);

            assertThat(store.getFileStore().size()).isEqualTo(fileBytes);
        }
    }

    @Test
    void reopensTheDatabaseAfterEachFullDisk() {
        AtomicBoolean diskFull = new AtomicBoolean();
        AtomicInteger failedWriteCount = new AtomicInteger();
        TempDatabase tempDatabase = FaultInjectingFilePath.createDatabase(dataDirectory, new Listener() {
            @Override
            public void beforeWrite(long endOffset) throws IOException {
                if (diskFull.get()) {
                    failedWriteCount.incrementAndGet();
                    throw new IOException("No space left on device");
                }
            }
        });
        try (Database database = tempDatabase.open()) {
            JdbcClient jdbc = createTable(JdbcClient.create(database.getDataSource()));
            for (int outage = 1; outage <= 3; outage++) {
                failedWriteCount.set(0);
                diskFull.set(true);
                assertThatThrownBy(() -> insertRow(jdbc)).isInstanceOf(DataAccessException.class);
                await("a failed attempt to reopen").atMost(TIMEOUT).until(() -> failedWriteCount.get() > 1);

                diskFull.set(false);

                await().atMost(TIMEOUT).ignoreExceptions().untilAsserted(() -> insertRow(jdbc));
                assertThat(queryLong(jdbc, "SELECT COUNT(*) FROM note")).isEqualTo(outage);
            }
        }
    }

    @Test
    void retainsCheckpointedCommitsAfterAPowerFailure() {
        AtomicReference<byte[]> syncedContent = new AtomicReference<>();
        try (Database database = openRecordingSyncs(syncedContent)) {
            insertRow(createTable(JdbcClient.create(database.getDataSource())));

            await().atMost(TIMEOUT).ignoreExceptions().until(() -> countRowsAfterRecovery(syncedContent.get()) == 1);
        }
    }

    @Test
    void repeatsNoIdAfterAPowerFailure() throws IOException {
        AtomicReference<byte[]> syncedContent = new AtomicReference<>();
        long id;
        try (Database database = PlatenTables.createTables(openRecordingSyncs(syncedContent));
                GlobalIds ids = new GlobalIds(database, new IdProperties(100, TIMEOUT), new SimpleMeterRegistry())) {
            id = ids.next("order");
            Files.write(copyDirectory.resolve(FILE_NAME), syncedContent.get());
        }

        try (Database restarted = Database.openEmbedded(copyDirectory)) {
            assertThat(queryLong(JdbcClient.create(restarted.getDataSource()), "SELECT next_id FROM global_ids"))
                    .isGreaterThan(id);
        }
    }

    @Test
    void connectsAndSyncsDuringMaintenance() throws SQLException {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        try (Database database = openWithMaintenanceHook(() -> {
            started.complete(true);
            released.completeOnTimeout(false, TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .join();
        })) {
            createTable(JdbcClient.create(database.getDataSource()));
            await().atMost(TIMEOUT).until(started::isDone);

            database.getUnpooledDataSource().getConnection().close();
            database.syncCommits();

            assertThat(released.complete(true))
                    .as("maintenance was still blocked")
                    .isTrue();
        }
    }

    @Test
    void continuesMaintenanceAfterAnErrorThatCannotBeLogged() {
        AtomicInteger checkpointCount = new AtomicInteger();
        try (Database database = openWithMaintenanceHook(() -> {
            if (checkpointCount.incrementAndGet() == 1) {
                throw new Error() {
                    @Override
                    public synchronized Throwable getCause() {
                        throw new OutOfMemoryError("Simulated");
                    }
                };
            }
        })) {
            createTable(JdbcClient.create(database.getDataSource()));

            await().atMost(TIMEOUT)
                    .untilAsserted(() -> assertThat(checkpointCount).hasValueGreaterThan(1));
        }
    }

    private Database openWithMaintenanceHook(Runnable hook) {
        return FaultInjectingFilePath.createDatabase(dataDirectory, new Listener() {
                    @Override
                    public void afterSync() {
                        if (Thread.currentThread().getName().startsWith("platen-h2-")) {
                            hook.run();
                        }
                    }
                })
                .open();
    }

    private Database openRecordingSyncs(AtomicReference<byte[]> syncedContent) {
        return FaultInjectingFilePath.createDatabase(dataDirectory, new Listener() {
                    @Override
                    public void afterSync() throws IOException {
                        syncedContent.set(Files.readAllBytes(dataDirectory.resolve(FILE_NAME)));
                    }
                })
                .open();
    }

    private long countRowsAfterRecovery(byte[] fileContent) throws IOException {
        Files.write(copyDirectory.resolve(FILE_NAME), fileContent);
        DatabaseConnectionDetails connectionDetails = FaultInjectingFilePath.createDatabase(
                        copyDirectory, new Listener() {})
                .connectionDetails();
        try (H2DataSource dataSource =
                new H2DataSource(connectionDetails, connectionDetails.createDataSource(new Properties()), () -> {})) {
            return queryLong(JdbcClient.create(dataSource), "SELECT SUM(LENGTH(body)) FROM note") / ROW_BYTES;
        }
    }

    private static MVStore getStore(Connection connection) throws SQLException {
        SessionLocal session =
                (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
        return session.getDatabase().getStore().getMvStore();
    }

    private static JdbcClient createTable(JdbcClient jdbc) {
        jdbc.sql("CREATE TABLE note (id BIGINT AUTO_INCREMENT PRIMARY KEY, body VARCHAR(200))")
                .update();
        return jdbc;
    }

    private static void insertRow(JdbcClient jdbc) {
        jdbc.sql("INSERT INTO note (body) VALUES (?)")
                .param("x".repeat(ROW_BYTES))
                .update();
    }

    private static long queryLong(JdbcClient jdbc, String sql) {
        return jdbc.sql(sql).query(Long.class).single();
    }
}
