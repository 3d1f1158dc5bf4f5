package dev.platen.database.pool;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Tracks each pooled connection's age and whether it is in use, which HikariCP does not expose.
 *
 * <p>It observes the driver's connections without wrapping them, so queries have no overhead. Thread-safe. Each
 * connection is counted as retired only once.
 */
public final class ConnectionTracker {

    record ConnectionDescriptor(long id, String pool, long ageSeconds, boolean inUse) {}

    private static final class Entry {
        final long id;
        final String pool;
        final long openedAtNanos = System.nanoTime();

        /** HikariCP's proxy for the latest borrower, which closes it to release the connection. */
        volatile @Nullable Connection handle;

        Entry(long id, String pool) {
            this.id = id;
            this.pool = pool;
        }

        ConnectionDescriptor describe() {
            Connection currentHandle = handle;
            long ageSeconds =
                    Duration.ofNanos(System.nanoTime() - openedAtNanos).toSeconds();
            return new ConnectionDescriptor(id, pool, ageSeconds, currentHandle != null && !isClosed(currentHandle));
        }
    }

    private final Map<Connection, Entry> openConnections = new ConcurrentHashMap<>();
    private final AtomicLong openedCount = new AtomicLong();
    private final AtomicLong retiredCount = new AtomicLong();

    void recordOpened(String pool, Connection connection) {
        removeClosedConnections();
        openConnections.put(connection, new Entry(openedCount.incrementAndGet(), pool));
    }

    void recordBorrowed(Connection handle) throws SQLException {
        Entry entry = openConnections.get(handle.unwrap(Connection.class));
        if (entry != null) {
            entry.handle = handle;
        }
    }

    /** The open connections, oldest first. */
    public List<ConnectionDescriptor> getConnections() {
        removeClosedConnections();
        return openConnections.values().stream()
                .map(Entry::describe)
                .sorted(Comparator.comparingLong(ConnectionDescriptor::id))
                .toList();
    }

    /** How many connections have been closed, for age, on request or because they broke. */
    long getRetiredCount() {
        removeClosedConnections();
        return retiredCount.get();
    }

    private void removeClosedConnections() {
        for (Connection connection : List.copyOf(openConnections.keySet())) {
            if (isClosed(connection) && openConnections.remove(connection) != null) {
                retiredCount.incrementAndGet();
            }
        }
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }
}
