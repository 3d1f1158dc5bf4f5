package dev.platen.ids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.platen.database.Database;
import dev.platen.database.migration.PlatenTables;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

@ParameterizedClass
@EnumSource(TestDatabase.class)
class GlobalIdsTest {

    private static final Duration LONG_TIMEOUT = Duration.ofSeconds(30);

    private final TempDatabase tempDatabase;
    private final Database database;
    private final List<GlobalIds> nodes = new ArrayList<>();
    private final GlobalIds ids;

    GlobalIdsTest(TestDatabase vendor) {
        tempDatabase = vendor.create();
        database =
                PlatenTables.createTables(tempDatabase.open(Map.of("spring.datasource.hikari.maximum-pool-size", "1")));
        ids = createNode(LONG_TIMEOUT);
    }

    @AfterEach
    void closeNodes() {
        nodes.forEach(GlobalIds::close);
        database.close();
    }

    @Test
    void allocatesUniqueIdsAcross64Threads() throws Exception {
        List<long[]> byThread = ConcurrentRunner.runConcurrently(
                64,
                () -> LongStream.concat(
                                LongStream.generate(() -> ids.next("order")).limit(5_000),
                                LongStream.range(0, 10).flatMap(batch -> LongStream.of(ids.next("order", 100))))
                        .toArray());

        assertThat(byThread).allSatisfy(allocated -> assertThat(allocated).isSorted());
        assertThat(byThread.stream().flatMapToLong(LongStream::of).distinct().count())
                .isEqualTo(64 * 6_000);
    }

    @Test
    void concurrentReservationsDoNotOverlap() throws Exception {
        List<long[]> firstIds = ConcurrentRunner.runConcurrently(8, () -> {
            IdBlockRepository repository =
                    new IdBlockRepository(database.createDedicatedPool("race"), database::syncCommits, 1);
            return LongStream.generate(() -> repository.reserveBlock("order", 0, 1).first)
                    .limit(25)
                    .toArray();
        });

        assertThat(firstIds.stream().flatMapToLong(LongStream::of).sorted().toArray())
                .isEqualTo(LongStream.rangeClosed(1, 200).toArray());
    }

    @Test
    void reservationSurvivesCallerRollback() {
        long[] allocated = new TransactionTemplate(new JdbcTransactionManager(database.getDataSource()))
                .execute(status -> {
                    status.setRollbackOnly();
                    return ids.next("order", 500);
                });

        assertThat(createNode(LONG_TIMEOUT).next("order")).isGreaterThan(allocated[499]);
    }

    @Test
    void allocatesWhileMainPoolIsExhausted() throws SQLException {
        try (Connection onlyConnection = database.getDataSource().getConnection()) {
            onlyConnection.setAutoCommit(false);

            assertThat(LongStream.generate(() -> ids.next("order")).limit(1_000).toArray())
                    .isEqualTo(LongStream.rangeClosed(1, 1_000).toArray());
        }
    }

    @Test
    void prefetchesStoredClassesCaseInsensitively() {
        executeSql("INSERT INTO global_ids VALUES ('Invoice', 5000000000, 250), ('not a name', 1, 1)");
        ids.prefetchBlocks();

        assertThat(ids.describeClasses()).singleElement().satisfies(invoice -> {
            assertThat(invoice.name()).isEqualTo("invoice");
            assertThat(invoice.remaining()).isEqualTo(250);
        });
        assertThat(List.of(ids.next("invoice"), ids.next("INVOICE"))).containsExactly(5000000000L, 5000000001L);
        assertThat(ids.next("order")).isOne();
    }

    @Test
    void prefetchedSuccessorAvoidsWaiting() {
        ids.next("order", 2);
        await().until(() -> ids.describeClasses().get(0).refills() == 2);
        long waits = ids.describeClasses().get(0).waits();

        assertThat(ids.next("order", 28)).startsWith(3).endsWith(30);
        assertThat(ids.describeClasses().get(0).waits()).isEqualTo(waits);
    }

    @Test
    void blockSizeAdaptsToDemand() {
        AtomicLong clock = new AtomicLong();
        ScheduledExecutorService fetcher = Executors.newSingleThreadScheduledExecutor();
        IdAllocator order = new IdAllocator(
                "order",
                new IdBlockRepository(database.getDataSource(), database::syncCommits, 10),
                fetcher,
                clock::get,
                LONG_TIMEOUT);
        List<Long> sizes = new ArrayList<>();
        order.prefetchFirstBlock();
        for (int minutes : new int[] {0, 0, 5, 11, 11, 11, 11}) {
            await().pollInterval(Duration.ofMillis(5))
                    .until(() -> order.toDescriptor().remaining() > 0);
            long size = order.toDescriptor().block().size();
            sizes.add(size);
            clock.addAndGet(Duration.ofMinutes(minutes).toNanos());
            order.next((int) size);
        }
        fetcher.shutdown();

        assertThat(sizes).containsExactly(10L, 20L, 40L, 40L, 20L, 10L, 10L);
    }

    @Test
    void retriesRefillAfterError() {
        AtomicLong attemptCount = new AtomicLong();
        Runnable failFirstAttempt = () -> {
            if (attemptCount.incrementAndGet() == 1) {
                throw new OutOfMemoryError("simulated");
            }
        };
        var executor = Executors.newSingleThreadScheduledExecutor();
        IdBlockRepository repository = new IdBlockRepository(database.getDataSource(), failFirstAttempt, 10);
        try {
            assertThat(new IdAllocator("order", repository, executor, System::nanoTime, LONG_TIMEOUT).next())
                    .isEqualTo(11);
        } finally {
            executor.shutdown();
        }
    }

    @Test
    void timesOutOnlyWhenReservedIdsAreExhausted() {
        executeSql("INSERT INTO global_ids VALUES ('order', 1, 10)");
        GlobalIds shortTimeoutIds = createNode(Duration.ofMillis(200));
        shortTimeoutIds.prefetchBlocks();
        await().until(() -> shortTimeoutIds.describeClasses().get(0).remaining() == 10);
        executeSql("ALTER TABLE global_ids RENAME TO renamed");

        assertThatExceptionOfType(IdsUnavailableException.class).isThrownBy(() -> shortTimeoutIds.next("order", 11));
        assertThat(shortTimeoutIds.next("order", 10)).startsWith(1).endsWith(10);
        await().until(() -> shortTimeoutIds.describeClasses().get(0).lastError() != null);
        assertThatExceptionOfType(IdsUnavailableException.class)
                .isThrownBy(() -> shortTimeoutIds.next("order"))
                .withMessageStartingWith("Timed out reserving IDs of class \"order\" (platen.ids.wait=200ms): Table ");

        executeSql("ALTER TABLE renamed RENAME TO global_ids");
        await().until(() -> shortTimeoutIds.describeClasses().get(0).remaining() > 0);
        assertThat(shortTimeoutIds.next("order")).isEqualTo(11);
        assertThat(shortTimeoutIds.describeClasses().get(0).lastError()).isNull();
    }

    @Test
    void repeatsNoIdAfterTableIsReset() {
        ids.next("order", 100);
        executeSql("DELETE FROM global_ids");

        assertThat(ids.next("order", 5_000)).isSorted().startsWith(101);
    }

    @Test
    void skipPastAppliesToReservedAndFutureBlocks() {
        ids.next("order");
        ids.skipPast("order", 5);
        assertThat(ids.next("order")).isEqualTo(6);

        ids.skipPast("order", 70_000);
        ids.skipPast("order", 3);
        assertThat(ids.next("order")).isEqualTo(70_001);
        assertThat(createNode(LONG_TIMEOUT).next("order")).isGreaterThan(70_001);
    }

    @Test
    void failsAtMaximumIdInsteadOfOverflowing() {
        executeSql("INSERT INTO global_ids VALUES ('order', " + (IdBlockRepository.MAX_ID - 1) + ", 10)");
        GlobalIds shortTimeoutIds = createNode(Duration.ofMillis(200));
        shortTimeoutIds.prefetchBlocks();
        await().until(() -> shortTimeoutIds.describeClasses().get(0).remaining() == 2);

        assertThat(shortTimeoutIds.next("order", 2))
                .containsExactly(IdBlockRepository.MAX_ID - 1, IdBlockRepository.MAX_ID);
        await().until(() -> shortTimeoutIds.describeClasses().get(0).lastError() != null);
        assertThatExceptionOfType(IdsUnavailableException.class)
                .isThrownBy(() -> shortTimeoutIds.next("order"))
                .withMessageContaining("exceeds the maximum ID");
    }

    @Test
    void rejectsInvalidClassNames() {
        for (String name : List.of("", "1st", "order ", "a'b", "été", "a".repeat(101))) {
            assertThatIllegalArgumentException().isThrownBy(() -> ids.next(name));
        }
        assertThat(ids.describeClasses()).isEmpty();
    }

    @Test
    void rejectsCountOutOfRange() {
        for (int count : List.of(-1, 0, GlobalIds.MAX_COUNT + 1)) {
            assertThatIllegalArgumentException().isThrownBy(() -> ids.next("order", count));
        }
        assertThat(ids.describeClasses()).isEmpty();
    }

    @Test
    void limitsNumberOfClasses() {
        assertThat(ids.next("a".repeat(100), GlobalIds.MAX_COUNT)).hasSize(GlobalIds.MAX_COUNT);
        for (int i = 1; i < GlobalIds.MAX_CLASSES; i++) {
            ids.skipPast("class" + i, -1);
        }
        assertThatIllegalArgumentException().isThrownBy(() -> ids.next("extra")).withMessageContaining("the limit");
        assertThat(ids.next("CLASS1")).isOne();
    }

    private GlobalIds createNode(Duration maxWait) {
        GlobalIds node = new GlobalIds(database, new IdProperties(10, maxWait), new SimpleMeterRegistry());
        nodes.add(node);
        return node;
    }

    private void executeSql(String statement) {
        tempDatabase.createJdbcClient().sql(statement).update();
    }
}
