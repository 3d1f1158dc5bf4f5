package dev.platen.cache;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.testing.FakeClock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** A cache with a fake clock, whose loads run only in {@link #runLoads}. */
final class CacheFixture {

    static final Duration TTL = Duration.ofSeconds(60);
    static final Duration RETRY = Duration.ofSeconds(5);
    static final Duration IDLE = Duration.ofMinutes(10);
    static final ExpiryPolicy DEFAULT_POLICY = new ExpiryPolicy(TTL, null, ZoneOffset.UTC, IDLE, RETRY, null);

    /** The one key without parameters. */
    static final String DEFAULT_KEY = "";

    record Text(String version, long sizeBytes, BooleanSupplier current) implements CacheValue {
        @Override
        public boolean isCurrent() {
            return current.getAsBoolean();
        }
    }

    /** A stub loader. */
    static final class Origin implements RegionLoader<String, Text> {
        volatile String data = "one";
        volatile boolean unavailable;
        boolean watched;
        boolean bypassing;
        long bytes = 100;
        Runnable duringLoad = () -> {};
        final AtomicInteger loadCount = new AtomicInteger();

        @Override
        public Text load(String key, Text previous) {
            loadCount.incrementAndGet();
            String loadedData = data;
            Runnable callback = duringLoad;
            duringLoad = () -> {};
            callback.run();
            if (unavailable) {
                throw new LoadException("down");
            }
            return new Text(loadedData, bytes, () -> !watched || loadedData.equals(data));
        }

        @Override
        public boolean shouldBypassCache(String key) {
            return bypassing;
        }

        @Override
        public boolean hasParameters(String key) {
            return !key.equals(DEFAULT_KEY);
        }
    }

    final FakeClock clock = new FakeClock("2030-01-01T00:00:00Z");
    final RepopulatingCache cache = new RepopulatingCache(clock, 100_000, 8);
    final Queue<Runnable> queuedLoads = new LinkedBlockingQueue<>();

    CacheRegion<String, Text> createRegion(ExpiryPolicy policy, Origin origin, CacheRegion<?, ?>... dependencies) {
        return cache.createRegion(
                "test", policy, origin, new LoadExecutors(queuedLoads::add, queuedLoads::add), List.of(dependencies));
    }

    void runLoads() {
        while (!queuedLoads.isEmpty()) {
            queuedLoads.remove().run();
        }
    }

    void advanceTime(Duration time) {
        clock.advance(time);
        cache.runMaintenance();
    }

    /** Reads {@code key} and runs the queued loads. */
    @CanIgnoreReturnValue
    String load(CacheRegion<String, Text> region, String key) {
        LoadFuture<Text> load = region.read(key);
        runLoads();
        return getCompletedValue(load);
    }

    /** Returns the result without waiting: the value, the error message, or "pending". */
    static String getCompletedValue(LoadFuture<Text> load) {
        try {
            return load.awaitValue(Duration.ZERO).version();
        } catch (LoadException e) {
            return e.getMessage().startsWith("still loading") ? "pending" : e.getMessage();
        }
    }
}
