package dev.platen.database.h2;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.util.ReflectionUtils;

/**
 * Serializes the calls that modify or save an H2 file. Transactions still interleave, and queries take no lock.
 *
 * <p>H2 saves a commit by reading the root of each table, index and undo log in turn, without stopping other sessions.
 * A concurrent transaction can therefore reach the file in part, without the undo log that recovery needs. Under this
 * lock only the saving thread modifies the maps, so each saved version is a consistent snapshot.
 *
 * <p>A statement must not wait for a row or table while it holds this lock, because their owner could not commit. It
 * runs with a short H2 lock timeout instead, and is retried until the session's own {@code LOCK_TIMEOUT} expires.
 */
final class H2WriteLock {

    private static final int DML_LOCK_TIMEOUT_MS = 1;

    /** DDL also locks H2's catalog, which a session that is being opened holds briefly. */
    private static final int DDL_LOCK_TIMEOUT_MS = 100;

    private static final int RETRY_DELAY_MS = 3;

    /** The bit that {@code org.h2.mvstore.tx.Transaction.hasRollback} tests. H2 has no method that clears it. */
    private static final long ROLLBACK_FLAG = 1L << 45;

    private static final Set<String> COMMITTING_METHODS =
            Set.of("commit", "rollback", "close", "setAutoCommit", "setTransactionIsolation");

    /** A match inside a literal or comment only takes the lock needlessly. */
    private static final Pattern DML_KEYWORD =
            Pattern.compile("(?i)\\b(INSERT|UPDATE|DELETE|MERGE|NEXT\\s+VALUE|NEXTVAL)\\b");

    private static final Pattern DDL_KEYWORD = Pattern.compile("(?i)\\b(CREATE|ALTER|DROP|TRUNCATE)\\s");
    private static final Pattern QUERY_PREFIX = Pattern.compile("(?i)[\\s(]*(SELECT|WITH)\\b");

    private interface JdbcCall {
        @Nullable
        Object execute() throws SQLException;
    }

    /** Fair, so that neither a retried statement nor compaction starves. */
    private final ReentrantLock lock = new ReentrantLock(true);

    /** The sessions that have failed to lock a row or table since the last completed call. Guarded by {@code lock}. */
    private final Set<SessionLocal> blockedSessions = new HashSet<>();

    /** The sessions with uncommitted changes. Guarded by {@code lock}. */
    private final Set<SessionLocal> lockOwners = new HashSet<>();

    void runExclusively(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }

    /** Returns a proxy of {@code connection} whose writes and commits hold this lock. */
    @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
    Connection wrapConnection(Connection connection, SessionLocal session) {
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (COMMITTING_METHODS.contains(method.getName())) {
                        return executeExclusively(session, () -> invokeMethod(connection, method, arguments));
                    }
                    if (method.getName().equals("equals")) {
                        return proxy == arguments[0];
                    }
                    Object result = invokeMethod(connection, method, arguments);
                    if (result instanceof Statement statement) {
                        StatementHandler handler =
                                new StatementHandler(statement, (Connection) proxy, session, getSql(arguments, ""));
                        return Proxy.newProxyInstance(
                                getClass().getClassLoader(), new Class<?>[] {method.getReturnType()}, handler::invoke);
                    }
                    return result;
                });
    }

    private @Nullable Object executeExclusively(SessionLocal session, JdbcCall call) throws SQLException {
        lock.lock();
        try {
            return call.execute();
        } finally {
            blockedSessions.clear();
            releaseLock(session);
        }
    }

    private @Nullable Object executeWithRetry(SessionLocal session, int attemptTimeoutMs, JdbcCall call)
            throws SQLException {
        int sessionTimeoutMs = session.getLockTimeout();
        long deadline = System.nanoTime() + MILLISECONDS.toNanos(sessionTimeoutMs);
        while (true) {
            lock.lock();
            boolean retrying = false;
            try {
                session.setLockTimeout(attemptTimeoutMs);
                return call.execute();
            } catch (SQLException e) {
                if (!isLockConflict(e)
                        || System.nanoTime() - deadline > 0
                        || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                blockedSessions.add(session);
                if (isDeadlocked(session)) {
                    session.rollback();
                    throw DbException.getJdbcSQLException(ErrorCode.DEADLOCK_1, e, "All open transactions are blocked");
                }
                retrying = true;
            } finally {
                if (!retrying) {
                    blockedSessions.clear();
                }
                if (session.getLockTimeout() == attemptTimeoutMs) { // Otherwise the statement was SET LOCK_TIMEOUT.
                    session.setLockTimeout(sessionTimeoutMs);
                }
                releaseLock(session);
            }
            LockSupport.parkNanos(MILLISECONDS.toNanos(RETRY_DELAY_MS));
        }
    }

    private void releaseLock(SessionLocal session) {
        try {
            if (!session.isClosed() && session.hasPendingTransaction()) {
                lockOwners.add(session);
                clearRollbackFlag(session);
            } else {
                lockOwners.remove(session);
            }
        } finally {
            lock.unlock();
        }
    }

    /**
     * H2 flags a transaction that has rolled back a statement. A statement that it blocks then busy-waits with no
     * timeout, which under this lock would never end. The flag only wakes waiters, and there are none between calls.
     */
    private static void clearRollbackFlag(SessionLocal session) {
        Object state = new DirectFieldAccessor(session.getTransaction()).getPropertyValue("statusAndLogId");
        ((AtomicLong) Objects.requireNonNull(state)).updateAndGet(bits -> bits & ~ROLLBACK_FLAG);
    }

    /** H2 cannot detect a deadlock between retries. There is one if every session that owns a row lock is blocked. */
    private boolean isDeadlocked(SessionLocal session) {
        return lockOwners.size() > 1 && lockOwners.contains(session) && blockedSessions.containsAll(lockOwners);
    }

    private static boolean isLockConflict(SQLException failure) {
        return failure.getErrorCode() == ErrorCode.LOCK_TIMEOUT_1
                || failure.getErrorCode() == ErrorCode.CONCURRENT_UPDATE_1;
    }

    private static String getSql(Object @Nullable [] arguments, String defaultSql) {
        return arguments != null && arguments[0] instanceof String sql ? sql : defaultSql;
    }

    private static @Nullable Object invokeMethod(Object target, Method method, Object @Nullable [] arguments)
            throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException | IllegalAccessException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            ReflectionUtils.handleReflectionException(e);
            throw new IllegalStateException("Cannot invoke " + method, e);
        }
    }

    private final class StatementHandler {

        private final Statement statement;
        private final Connection connection;
        private final SessionLocal session;
        private final String preparedSql;

        /** H2 discards a batch when it executes it, so a retry replays the calls that built it. */
        private final List<JdbcCall> batchCalls = new ArrayList<>();

        StatementHandler(Statement statement, Connection connection, SessionLocal session, String preparedSql) {
            this.statement = statement;
            this.connection = connection;
            this.session = session;
            this.preparedSql = preparedSql;
        }

        @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
        @Nullable
        Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws SQLException {
            String name = method.getName();
            JdbcCall call = () -> invokeMethod(statement, method, arguments);
            if (name.equals("getConnection")) {
                return connection;
            }
            if (name.equals("equals")) {
                return arguments != null && proxy == arguments[0];
            }
            if (!name.startsWith("execute")) {
                if (name.startsWith("set") || name.startsWith("clear") || name.equals("addBatch")) {
                    batchCalls.add(call);
                }
                return call.execute();
            }
            try {
                if (name.endsWith("Batch")) {
                    return executeWithRetry(session, DML_LOCK_TIMEOUT_MS, () -> executeBatch(call));
                }
                String sql = getSql(arguments, preparedSql);
                boolean query =
                        name.equals("executeQuery") || QUERY_PREFIX.matcher(sql).lookingAt();
                if (query && !DML_KEYWORD.matcher(sql).find()) {
                    return call.execute();
                }
                return executeWithRetry(
                        session, DDL_KEYWORD.matcher(sql).find() ? DDL_LOCK_TIMEOUT_MS : DML_LOCK_TIMEOUT_MS, call);
            } catch (BatchUpdateException e) {
                statement.clearBatch(); // The last attempt may have rebuilt it.
                throw e;
            } finally {
                batchCalls.clear();
            }
        }

        /** After a lock conflict, undoes the entries that succeeded and rebuilds the batch for the next attempt. */
        private @Nullable Object executeBatch(JdbcCall call) throws SQLException {
            boolean autoCommit = connection.getAutoCommit();
            Connection target = statement.getConnection(); // The proxy would reset the deadlock detection.
            target.setAutoCommit(false);
            try {
                Savepoint savepoint = target.setSavepoint("platen_batch");
                try {
                    return call.execute();
                } catch (SQLException e) {
                    if (isLockConflict(e)) {
                        target.rollback(savepoint);
                        for (JdbcCall batchCall : batchCalls) {
                            batchCall.execute();
                        }
                    }
                    throw e;
                }
            } finally {
                if (autoCommit) {
                    target.setAutoCommit(true);
                }
            }
        }
    }
}
