package dev.platen.database.h2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.database.h2.FaultInjectingFilePath.Listener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.RootReference;
import org.h2.mvstore.db.MVIndex;
import org.h2.mvstore.type.StringDataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class H2AtomicityTest {

    private static final String FILE_NAME = "platen.mv.db";
    private static final String CREATE_NOTE = "CREATE TABLE note (id INT PRIMARY KEY, code INT)";
    private static final String CREATE_INDEX = "CREATE UNIQUE INDEX note_code ON note (code)";

    @TempDir
    private Path dataDirectory;

    @TempDir
    private Path copyDirectory;

    /** The other transaction starts after H2 has read the root of {@code note}, and before those of the later maps. */
    @Test
    void savesNoPartOfATransactionThatRunsDuringAnotherCommit() throws Exception {
        List<byte[]> crashImages = new CopyOnWriteArrayList<>();
        AtomicReference<Runnable> snapshotHook = new AtomicReference<>();
        Listener recorder = new Listener() {
            @Override
            public void beforeWrite(long endOffset) throws IOException {
                crashImages.add(Files.readAllBytes(dataDirectory.resolve(FILE_NAME)));
            }
        };
        try (H2DataSource dataSource = openDataSource(dataDirectory, recorder);
                Connection first = dataSource.getConnection();
                Connection second = dataSource.getConnection()) {
            execute(first, "CREATE TABLE other (id INT)", CREATE_NOTE);
            addSnapshotHook(getSession(first).getDatabase().getStore().getMvStore(), snapshotHook);
            execute(first, CREATE_INDEX, "CREATE TABLE audit (id INT)");
            second.setAutoCommit(false);
            FutureTask<Object> transaction = new FutureTask<>(
                    () -> execute(second, "INSERT INTO note VALUES (1, 7)", "INSERT INTO audit VALUES (1)", "COMMIT"));
            crashImages.clear();
            snapshotHook.set(() -> startAndAwaitState(transaction, Thread.State.WAITING));
            execute(first, "INSERT INTO other VALUES (1)");
            transaction.get();
        }

        List<List<Integer>> rowCounts = new ArrayList<>();
        for (byte[] crashImage : crashImages) {
            Files.write(copyDirectory.resolve(FILE_NAME), crashImage);
            try (H2DataSource recovered = openDataSource(copyDirectory, new Listener() {})) {
                rowCounts.add(queryIntegers(
                        recovered,
                        "SELECT COUNT(*) FROM note UNION ALL SELECT COUNT(*) FROM audit"
                                + " UNION ALL SELECT COUNT(*) FROM note WHERE code = 7"));
            }
        }
        assertThat(rowCounts).containsOnly(List.of(0, 0, 0), List.of(1, 1, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing row", "missing index entry", "missing undo log"})
    void repairsTheIndexOfAFileWrittenWithoutTheWriteLock(String damage) throws Exception {
        DataSource driver =
                createConnectionDetails(dataDirectory, new Listener() {}).createDataSource();
        try (Connection connection = driver.getConnection()) {
            execute(connection, CREATE_NOTE, CREATE_INDEX, "INSERT INTO note VALUES (1, 7)");
            SessionLocal session = getSession(connection);
            MVStore store = session.getDatabase().getStore().getMvStore();
            var schema = session.getDatabase().getMainSchema();
            connection.setAutoCommit(!damage.equals("missing undo log"));
            execute(connection, "INSERT INTO note VALUES (2, 8)");
            switch (damage) {
                case "missing row" ->
                    removeLastEntry(schema.getTableOrView(session, "note").getScanIndex(session));
                case "missing index entry" -> removeLastEntry(schema.getIndex("note_code"));
                default ->
                    store.getMapNames().stream()
                            .filter(name -> name.startsWith("undoLog"))
                            .forEach(name -> store.openMap(name).clear());
            }
            store.commit();
            Files.copy(dataDirectory.resolve(FILE_NAME), copyDirectory.resolve(FILE_NAME));
        }

        try (H2DataSource repaired = openDataSource(copyDirectory, new Listener() {});
                Connection connection = repaired.getConnection()) {
            if (!damage.equals("missing index entry")) {
                execute(connection, "INSERT INTO note VALUES (3, 8)");
            }
            assertThat(queryIntegers(repaired, "SELECT code FROM note WHERE code > 0"))
                    .containsExactly(7, 8);
            assertThat(queryIntegers(repaired, "SELECT COUNT(*) FROM note")).containsExactly(2);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void appliesABlockedBatchOnceAfterTheLockOwnerCommits(boolean autoCommit) throws Exception {
        try (H2DataSource dataSource = openDataSource(dataDirectory, new Listener() {});
                Connection owner = dataSource.getConnection();
                Connection waiter = dataSource.getConnection();
                PreparedStatement batch = prepareIncrement(owner, waiter)) {
            waiter.setAutoCommit(autoCommit);
            for (int id : new int[] {2, 1}) {
                batch.setInt(1, id);
                batch.addBatch();
            }
            FutureTask<int[]> updateCounts = startBlockedTask(batch::executeBatch);

            owner.commit();

            assertThat(updateCounts.get()).containsExactly(1, 1);
            waiter.setAutoCommit(true);
            assertThat(queryIntegers(dataSource, "SELECT code FROM note ORDER BY id"))
                    .containsExactly(11, 1);
        }
    }

    @Test
    void runsBlockedDdlAfterTheLockOwnerCommits() throws Exception {
        try (H2DataSource dataSource = openDataSource(dataDirectory, new Listener() {});
                Connection owner = dataSource.getConnection();
                Connection waiter = dataSource.getConnection()) {
            prepareIncrement(owner, waiter).close();
            FutureTask<Object> ddl =
                    startBlockedTask(() -> execute(waiter, "ALTER TABLE note ADD extra INT DEFAULT 5"));

            owner.commit();

            ddl.get();
            assertThat(queryIntegers(dataSource, "SELECT code + extra FROM note ORDER BY id"))
                    .containsExactly(15, 5);
        }
    }

    @Test
    void failsABlockedStatementAfterTheSessionLockTimeout() throws Exception {
        try (H2DataSource dataSource = openDataSource(dataDirectory, new Listener() {});
                Connection owner = dataSource.getConnection();
                Connection waiter = dataSource.getConnection();
                PreparedStatement increment = prepareIncrement(owner, waiter)) {
            // After a failed statement of the owner, H2 alone would wait without a timeout.
            assertThatThrownBy(() -> execute(owner, "INSERT INTO note VALUES (2, 0)"))
                    .isInstanceOf(SQLException.class);
            execute(waiter, "SET LOCK_TIMEOUT 30");
            increment.setInt(1, 1);

            assertThatThrownBy(increment::executeUpdate)
                    .hasFieldOrPropertyWithValue("errorCode", ErrorCode.LOCK_TIMEOUT_1);
            assertThat(getSession(waiter).getLockTimeout()).isEqualTo(30);
        }
    }

    @Test
    void rollsBackOneTransactionOfADeadlock() throws Exception {
        try (H2DataSource dataSource = openDataSource(dataDirectory, new Listener() {});
                Connection first = dataSource.getConnection();
                Connection second = dataSource.getConnection()) {
            prepareIncrement(first, second).close();
            second.setAutoCommit(false);
            execute(second, "UPDATE note SET code = 20 WHERE id = 2");
            List<Integer> errorCodes = new ArrayList<>();
            FutureTask<Object> blocked = startBlockedTask(() -> execute(first, "DELETE FROM note WHERE id = 2"));
            FutureTask<Object> reverse = new FutureTask<>(() -> execute(second, "DELETE FROM note WHERE id = 1"));

            reverse.run();

            for (FutureTask<Object> task : List.of(blocked, reverse)) {
                try {
                    task.get();
                } catch (ExecutionException e) {
                    errorCodes.add(((SQLException) e.getCause()).getErrorCode());
                }
            }
            assertThat(errorCodes).containsExactly(ErrorCode.DEADLOCK_1);
        }
    }

    /** Creates the rows 1 and 2, and leaves row 1 locked by {@code owner}. */
    private static PreparedStatement prepareIncrement(Connection owner, Connection waiter) throws SQLException {
        execute(owner, CREATE_NOTE, "INSERT INTO note VALUES (1, 0), (2, 0)");
        owner.setAutoCommit(false);
        execute(owner, "UPDATE note SET code = 10 WHERE id = 1");
        return waiter.prepareStatement("UPDATE note SET code = code + 1 WHERE id = ?");
    }

    /** H2 reads the roots in the order in which the maps were created. */
    private static void addSnapshotHook(MVStore store, AtomicReference<Runnable> hook) {
        store.openMap("hook", new MVMap.Builder<String, String>() {
            @Override
            protected MVMap<String, String> create(Map<String, Object> config) {
                return new MVMap<>(config, StringDataType.INSTANCE, StringDataType.INSTANCE) {
                    @Override
                    public RootReference<String, String> flushAndGetRoot() {
                        Runnable action = hook.getAndSet(null);
                        if (action != null) {
                            action.run();
                        }
                        return super.flushAndGetRoot();
                    }
                };
            }
        });
    }

    private static void removeLastEntry(org.h2.index.Index index) {
        MVMap<?, ?> map = ((MVIndex<?, ?>) index).getMVMap();
        map.remove(map.lastKey());
    }

    private static <T> FutureTask<T> startBlockedTask(Callable<T> action) {
        FutureTask<T> task = new FutureTask<>(action);
        startAndAwaitState(task, Thread.State.TIMED_WAITING);
        return task;
    }

    private static void startAndAwaitState(Runnable task, Thread.State state) {
        Thread thread = new Thread(task);
        thread.start();
        await().pollInterval(Duration.ofMillis(2)).until(() -> thread.getState() == state);
    }

    private static DatabaseConnectionDetails createConnectionDetails(Path directory, Listener listener) {
        return FaultInjectingFilePath.createDatabase(directory, listener).connectionDetails();
    }

    private static H2DataSource openDataSource(Path directory, Listener listener) {
        DatabaseConnectionDetails connectionDetails = createConnectionDetails(directory, listener);
        return new H2DataSource(connectionDetails, connectionDetails.createDataSource(), () -> {});
    }

    private static SessionLocal getSession(Connection connection) throws SQLException {
        return (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
    }

    private static int execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
            return statement.getUpdateCount();
        }
    }

    private static List<Integer> queryIntegers(DataSource dataSource, String sql) {
        return JdbcClient.create(dataSource).sql(sql).query(Integer.class).list();
    }
}
