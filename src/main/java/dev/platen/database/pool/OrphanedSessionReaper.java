package dev.platen.database.pool;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Kills the MySQL sessions whose client connection is closed. A network timeout or an abort closes only the socket: the
 * session keeps its locks and its slot in {@code max_connections}, and still runs the statement that it has received.
 * A pool calls this for each new connection, so its sessions on the server stay bounded by its size.
 *
 * <p>A session is identified by a named lock that it holds, because a restarted server reuses connection IDs.
 * If the server rejects {@code GET_LOCK} or {@code KILL}, the pool still connects, and sessions are not killed.
 */
final class OrphanedSessionReaper {

    private static final int ER_NO_SUCH_THREAD = 1094;

    private final Map<Connection, String> lockNames = new HashMap<>();

    private final OptionalSessionSetup killStep =
            new OptionalSessionSetup("a session whose connection timed out may keep running");
    private final OptionalSessionSetup lockStep =
            new OptionalSessionSetup("sessions cannot be identified and killed after a timeout");

    /** Kills the orphaned sessions through {@code newConnection}, then tracks it. Throws only if the connection breaks. */
    synchronized void reapAndRegister(Connection newConnection) throws SQLException {
        for (var entry : Map.copyOf(lockNames).entrySet()) {
            if (entry.getKey().isClosed()) {
                killStep.executeStatements(newConnection, jdbc -> killLockHolder(entry.getValue(), jdbc));
                lockNames.remove(entry.getKey());
            }
        }
        lockStep.executeStatements(newConnection, jdbc -> {
            String lockName = "platen-session-" + UUID.randomUUID();
            jdbc.sql("DO GET_LOCK(?, 0)").param(lockName).update();
            lockNames.put(newConnection, lockName);
        });
    }

    private static void killLockHolder(String lockName, JdbcClient jdbc) {
        try {
            jdbc.sql("SELECT IS_USED_LOCK(?)")
                    .param(lockName)
                    .query(Long.class)
                    .optional()
                    .ifPresent(id -> jdbc.sql("KILL CONNECTION " + id).update());
        } catch (DataAccessException e) {
            // The session may end between the two statements.
            if (!(e.getCause() instanceof SQLException cause && cause.getErrorCode() == ER_NO_SUCH_THREAD)) {
                throw e;
            }
        }
    }
}
