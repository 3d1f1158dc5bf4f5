package dev.platen.database.pool;

import java.sql.SQLException;
import java.time.Duration;

/** A circuit breaker that opens when a pool's latest connection attempt did not reach the server. Thread-safe. */
public final class ConnectCircuitBreaker {

    /**
     * HikariCP waits up to 5s between attempts, and an attempt takes up to 5s. After that the pool has stopped trying,
     * as one with no minimum size does, so the circuit closes to let a borrower trigger the next attempt.
     */
    private static final Duration CIRCUIT_OPEN_DURATION = Duration.ofSeconds(11);

    private volatile long openUntilNanos = System.nanoTime();

    void recordSuccess() {
        openUntilNanos = System.nanoTime();
    }

    /** An error with a vendor code, such as too many connections, shows that the server is reachable. */
    void recordFailure(SQLException failure) {
        openUntilNanos = System.nanoTime() + (failure.getErrorCode() == 0 ? CIRCUIT_OPEN_DURATION.toNanos() : 0);
    }

    boolean isOpen() {
        return System.nanoTime() - openUntilNanos < 0;
    }
}
