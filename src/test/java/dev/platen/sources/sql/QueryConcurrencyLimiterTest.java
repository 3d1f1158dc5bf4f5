package dev.platen.sources.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.cache.LoadException;
import dev.platen.database.DatabaseVendor;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryConcurrencyLimiterTest {

    private final QueryConcurrencyLimiter limiter = new QueryConcurrencyLimiter(10);

    private static SqlStatement createQuery() {
        return SqlStatement.read(List.of(), DatabaseVendor.H2);
    }

    private boolean tryAcquire(SqlStatement query) {
        try {
            limiter.acquire(query, Duration.ZERO);
            return true;
        } catch (LoadException e) {
            return false;
        }
    }

    private long countAcquired(SqlStatement query, int attemptCount) {
        return IntStream.range(0, attemptCount)
                .filter(unused -> tryAcquire(query))
                .count();
    }

    @Test
    void limitsSourcesTo80PercentOfPool() {
        assertThat(IntStream.range(0, 10).filter(unused -> tryAcquire(createQuery())))
                .hasSize(8);
    }

    @Test
    void repeatedQueriesLeaveCapacityForOthers() {
        assertThat(List.of(
                        countAcquired(createQuery(), 6),
                        countAcquired(createQuery(), 6),
                        countAcquired(createQuery(), 6)))
                .containsExactly(5L, 1L, 1L);
        assertThat(tryAcquire(createQuery())).isTrue();
    }

    @Test
    void waitingQueryStartsAfterReleaseInPoolOfOne() throws InterruptedException {
        QueryConcurrencyLimiter singleLimiter = new QueryConcurrencyLimiter(1);
        SqlStatement query = createQuery();
        singleLimiter.acquire(query, Duration.ZERO);
        Thread second = new Thread(() -> singleLimiter.acquire(query, Duration.ofMinutes(5)));
        second.start();
        await().until(() -> second.getState() == Thread.State.TIMED_WAITING);
        singleLimiter.release(query);
        second.join(60_000);
        assertThat(second.isAlive()).isFalse();
    }
}
