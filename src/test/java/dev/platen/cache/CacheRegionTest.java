package dev.platen.cache;

import static dev.platen.cache.CacheFixture.DEFAULT_KEY;
import static dev.platen.cache.CacheFixture.DEFAULT_POLICY;
import static dev.platen.cache.CacheFixture.IDLE;
import static dev.platen.cache.CacheFixture.RETRY;
import static dev.platen.cache.CacheFixture.TTL;
import static dev.platen.cache.CacheFixture.getCompletedValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.ConcurrentRunner;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.scheduling.support.CronExpression;

@ExtendWith(OutputCaptureExtension.class)
class CacheRegionTest {

    private final CacheFixture fixture = new CacheFixture();
    private final CacheFixture.Origin origin = new CacheFixture.Origin();
    private final CacheRegion<String, CacheFixture.Text> region = fixture.createRegion(DEFAULT_POLICY, origin);

    @Test
    void coalescesConcurrentMisses() throws Exception {
        List<LoadFuture<CacheFixture.Text>> loads =
                ConcurrentRunner.runConcurrently(100, () -> region.read(DEFAULT_KEY));
        fixture.runLoads();
        assertThat(loads).extracting(CacheFixture::getCompletedValue).containsOnly("one");
        assertThat(origin.loadCount).hasValue(1);
    }

    @Test
    void bypassingReadLoadsOnTheReadersThreadAndCachesNothing() {
        origin.bypassing = true;
        assertThat(getCompletedValue(region.read("a"))).isEqualTo("one");
        assertThat(region.containsKey("a")).isFalse();
        assertThat(region.getStatistics().getLoadCount()).isEqualTo(1);
    }

    @Test
    void failedBypassingReadReleasesItsPermit() {
        origin.bypassing = true;
        origin.unavailable = true;
        for (int i = 0; i <= CacheRegion.MAX_DIRECT_LOADS; i++) {
            assertThat(getCompletedValue(region.read("a"))).isEqualTo("down");
        }
    }

    @Test
    void bypassingReadOverTheLimitIsQueued() {
        origin.bypassing = true;
        readNested(CacheRegion.MAX_DIRECT_LOADS + 1);
        assertThat(origin.loadCount).hasValue(CacheRegion.MAX_DIRECT_LOADS);
        assertThat(fixture.queuedLoads).hasSize(1);
    }

    private void readNested(int depth) {
        origin.duringLoad = () -> readNested(depth - 1);
        region.read("key" + depth);
    }

    @Test
    void reloadsExpiredEntryInBackground() {
        fixture.load(region, DEFAULT_KEY);
        origin.data = "two";
        fixture.advanceTime(TTL.minusMillis(1));
        assertThat(fixture.queuedLoads).isEmpty();
        fixture.advanceTime(Duration.ofMillis(1));
        assertThat(fixture.queuedLoads).hasSize(1);
        assertThat(getCompletedValue(region.read(DEFAULT_KEY))).isEqualTo("one");
        fixture.runLoads();
        assertThat(getCompletedValue(region.read(DEFAULT_KEY))).isEqualTo("two");
    }

    @Test
    void defersReloadRequestedDuringLoad() {
        fixture.load(region, DEFAULT_KEY);
        origin.duringLoad = () -> {
            origin.data = "two";
            region.reload(null);
            fixture.advanceTime(TTL);
            assertThat(fixture.queuedLoads).isEmpty();
        };
        fixture.advanceTime(TTL);
        fixture.runLoads();
        fixture.advanceTime(Duration.ZERO);
        fixture.runLoads();
        assertThat(getCompletedValue(region.read(DEFAULT_KEY))).isEqualTo("two");
        assertThat(region.getStatistics().getFailureCount()).isZero();
    }

    @Test
    void servesStaleValueAfterFailedLoad(CapturedOutput log) {
        fixture.load(region, DEFAULT_KEY);
        origin.unavailable = true;
        fixture.advanceTime(TTL);
        fixture.runLoads();
        assertThat(getCompletedValue(region.read(DEFAULT_KEY))).isEqualTo("one");
        assertThat(region.getStatus().state()).isEqualTo(CacheRegionStatus.State.STALE);
        assertThat(log).contains("Loading \"test\": down");
    }

    @Test
    void retriesFailedLoadAfterRetryInterval() {
        fixture.load(region, DEFAULT_KEY);
        origin.unavailable = true;
        fixture.advanceTime(TTL);
        fixture.runLoads();

        origin.unavailable = false;
        origin.data = "two";
        fixture.advanceTime(RETRY.minusMillis(1));
        assertThat(fixture.load(region, DEFAULT_KEY)).isEqualTo("one");
        assertThat(origin.loadCount).hasValue(2);
        fixture.advanceTime(Duration.ofMillis(1));
        fixture.runLoads();
        assertThat(getCompletedValue(region.read(DEFAULT_KEY))).isEqualTo("two");
    }

    @Test
    void failsFastAfterFailedFirstLoad() {
        origin.unavailable = true;
        fixture.load(region, DEFAULT_KEY);
        fixture.advanceTime(RETRY);
        assertThat(getCompletedValue(region.read(DEFAULT_KEY))).isEqualTo("down");
        assertThat(origin.loadCount).hasValue(1);
    }

    @Test
    void removesValueAfterMaxStale() {
        var strict = fixture.createRegion(
                new ExpiryPolicy(TTL, null, ZoneOffset.UTC, IDLE, RETRY, Duration.ofSeconds(30)), origin);
        fixture.load(strict, DEFAULT_KEY);
        origin.unavailable = true;
        fixture.advanceTime(TTL.plusSeconds(30));
        assertThat(fixture.load(strict, DEFAULT_KEY)).isEqualTo("one");
        fixture.advanceTime(Duration.ofMillis(1));
        assertThat(fixture.load(strict, DEFAULT_KEY)).isEqualTo("down");
        assertThat(strict.getStatistics().getRemovalCount(RemovalReason.STALE)).isOne();
    }

    @Test
    void evaluatesCronInConfiguredZone() {
        var daily = fixture.createRegion(
                new ExpiryPolicy(
                        null,
                        CronExpression.parse("0 0 6 * * *"),
                        ZoneId.of("Europe/Paris"),
                        Duration.ofDays(2),
                        RETRY,
                        null),
                origin);
        fixture.load(daily, DEFAULT_KEY);
        assertThat(daily.getStatus().nextLoad()).isEqualTo("2030-01-01T05:00:00Z");
        fixture.advanceTime(Duration.ofHours(5));
        fixture.runLoads();
        assertThat(origin.loadCount).hasValue(2);
        assertThat(daily.getStatus().nextLoad()).isEqualTo("2030-01-02T05:00:00Z");
    }

    @Test
    void removesUnreadParameterizedEntriesOnExpiry() {
        IntStream.range(0, 50).forEach(id -> fixture.load(region, "id" + id));
        region.read("id7");
        fixture.advanceTime(TTL);
        assertThat(fixture.queuedLoads).hasSize(1);
        fixture.runLoads();
        fixture.advanceTime(TTL);
        assertThat(fixture.queuedLoads).isEmpty();
        assertThat(region.getStatistics().getRemovalCount(RemovalReason.EXPIRED))
                .isEqualTo(50);
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVED", "IDLE", "EVICTED"})
    void loadDoesNotRestoreRemovedEntry(RemovalReason reason) {
        fixture.load(region, DEFAULT_KEY);
        origin.duringLoad = () -> {
            switch (reason) {
                case IDLE -> fixture.advanceTime(IDLE);
                case EVICTED -> forceEviction();
                default -> region.clear(reason);
            }
        };
        fixture.advanceTime(TTL);
        fixture.runLoads();
        fixture.advanceTime(TTL);
        fixture.runLoads();
        assertThat(region.getStatistics().getRemovalCount(reason)).isOne();
        assertThat(region.getStatus().entries()).isZero();
        assertThat(origin.loadCount).hasValue(2);
    }

    /** Fills the cache with entries that are read more often. */
    private void forceEviction() {
        CacheFixture.Origin large = new CacheFixture.Origin();
        large.bytes = 2_000;
        var other = fixture.createRegion(DEFAULT_POLICY, large);
        for (int i = 0; i < 20_000 && region.containsKey(DEFAULT_KEY); i++) {
            fixture.load(other, "id" + i % 100);
        }
    }

    @Test
    void memoryIsBounded() {
        origin.bytes = 5_000;
        IntStream.range(0, 1_000).forEach(id -> fixture.load(region, "id" + id));
        assertThat(region.getStatus().bytes()).isBetween(50_000L, 100_000L);
    }

    @Test
    void admitsFrequentlyReadKeyToFullCache() {
        origin.bytes = 5_000;
        IntStream.range(0, 300).forEach(id -> fixture.load(region, "id" + id / 3));
        CacheFixture.Origin popular = new CacheFixture.Origin();
        popular.bytes = 10_000;
        var other = fixture.createRegion(DEFAULT_POLICY, popular);
        IntStream.range(0, 100).forEach(unused -> fixture.load(other, DEFAULT_KEY));
        assertThat(popular.loadCount).hasValueLessThan(20);
    }

    @Test
    void retriesRejectedReloadsAtNextMaintenance() {
        AtomicInteger submitCount = new AtomicInteger();
        Executor fullAtFirst = task -> {
            if (submitCount.incrementAndGet() == 1) {
                throw new RejectedExecutionException();
            }
            fixture.queuedLoads.add(task);
        };
        var busy = fixture.cache.createRegion(
                "busy", DEFAULT_POLICY, origin, new LoadExecutors(fixture.queuedLoads::add, fullAtFirst), List.of());
        IntStream.range(0, 100).forEach(id -> fixture.load(busy, "id" + id % 50));
        fixture.advanceTime(TTL);
        assertThat(submitCount).hasValue(1);
        fixture.advanceTime(Duration.ZERO);
        assertThat(fixture.queuedLoads).hasSize(50);
    }

    @Test
    void readAfterInvalidationStartsNewLoad() {
        AtomicReference<LoadFuture<CacheFixture.Text>> after = new AtomicReference<>();
        origin.duringLoad = () -> {
            origin.data = "two";
            region.clear(RemovalReason.INVALIDATED);
            after.set(region.read(DEFAULT_KEY));
        };
        assertThat(fixture.load(region, DEFAULT_KEY)).isEqualTo("one");
        assertThat(getCompletedValue(after.get())).isEqualTo("two");
        assertThat(getCompletedValue(region.read(DEFAULT_KEY))).isEqualTo("two");
    }

    @Test
    void reloadsDependentsOnlyWhenVersionChanges() {
        CacheFixture.Origin derived = new CacheFixture.Origin();
        var dependant =
                fixture.createRegion(new ExpiryPolicy(null, null, ZoneOffset.UTC, IDLE, RETRY, null), derived, region);
        fixture.load(region, DEFAULT_KEY);
        fixture.load(dependant, DEFAULT_KEY);
        fixture.advanceTime(TTL);
        fixture.runLoads();
        assertThat(derived.loadCount).hasValue(1);
        origin.watched = true;
        origin.data = "two";
        fixture.cache.expireChangedEntries();
        fixture.runLoads();
        assertThat(derived.loadCount).hasValue(2);
    }

    @Test
    void closedRegionLoadsWithoutCaching() {
        fixture.load(region, DEFAULT_KEY);
        region.close();
        origin.data = "two";
        assertThat(fixture.load(region, DEFAULT_KEY)).isEqualTo("two");
        assertThat(region.getStatus().entries()).isZero();
    }

    @Test
    void skipsAbandonedUncachedLoad() {
        var uncached =
                fixture.createRegion(new ExpiryPolicy(Duration.ZERO, null, ZoneOffset.UTC, IDLE, RETRY, null), origin);
        assertThat(getCompletedValue(uncached.read(DEFAULT_KEY))).isEqualTo("pending");

        assertThat(fixture.load(uncached, DEFAULT_KEY)).isEqualTo("one");
        assertThat(origin.loadCount).hasValue(1);
    }

    @Test
    void fullQueueRejectsLoadWithoutCreatingEntry() {
        Executor full = task -> {
            throw new RejectedExecutionException();
        };
        var busy = fixture.cache.createRegion("busy", DEFAULT_POLICY, origin, new LoadExecutors(full, full), List.of());
        assertThat(getCompletedValue(busy.read(DEFAULT_KEY))).isEqualTo("too many loads are queued");
        assertThat(busy.containsKey(DEFAULT_KEY)).isFalse();
    }

    @Test
    void limitsWaitersWithoutStarvingOtherRegions() throws Exception {
        ExecutorService executor = Executors.newCachedThreadPool();
        try {
            List<Future<CacheFixture.Text>> waiters = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                waiters.add(executor.submit(() -> region.read(DEFAULT_KEY).awaitValue(Duration.ofMinutes(1))));
            }
            await().until(() -> region.getWaitingCount() == 8);
            assertThat(getCompletedValue(region.read(DEFAULT_KEY)))
                    .isEqualTo("too many requests are waiting for source loads (platen.sources.max-waiting=8)");
            assertThat(getCompletedValue(
                            fixture.createRegion(DEFAULT_POLICY, origin).read(DEFAULT_KEY)))
                    .isEqualTo("pending");
            fixture.runLoads();
            for (Future<CacheFixture.Text> waiter : waiters) {
                assertThat(waiter.get().version()).isEqualTo("one");
            }
        } finally {
            executor.shutdownNow();
        }
    }
}
