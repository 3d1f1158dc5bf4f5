package dev.platen.sources.sql;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.cache.LoadException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A bulkhead that limits the share of the connection pool that source queries use.
 * <ul>
 * <li>Sources use at most 80% of the pool, so slow queries never block forms or sign-in.
 * <li>A query that is already running does not start again once 50% of the pool is in use, so a few slow queries leave
 * capacity for the others.
 * </ul>
 */
final class QueryConcurrencyLimiter {

    private final int maxQueries;
    private final int maxWithRepeats;

    @GuardedBy("this")
    private final List<SqlStatement> running = new ArrayList<>();

    QueryConcurrencyLimiter(int poolSize) {
        this.maxQueries = Math.max(1, poolSize * 4 / 5);
        this.maxWithRepeats = poolSize / 2;
    }

    /** Throws {@link LoadException} if no permit becomes available within {@code timeout}. */
    synchronized void acquire(SqlStatement query, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (running.size() >= (running.contains(query) ? maxWithRepeats : maxQueries)) {
            long remainingNanos = deadline - System.nanoTime();
            if (remainingNanos <= 0) {
                throw new LoadException(
                        "other queries held the sources' share of the connections for " + timeout.toMillis()
                                + " ms; speed them up, or raise spring.datasource.hikari.maximum-pool-size");
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, remainingNanos);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new LoadException("interrupted while waiting for a connection");
            }
        }
        running.add(query);
    }

    synchronized void release(SqlStatement query) {
        running.remove(query);
        notifyAll();
    }
}
