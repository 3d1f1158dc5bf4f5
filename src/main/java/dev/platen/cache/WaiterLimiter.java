package dev.platen.cache;

import java.util.concurrent.atomic.AtomicInteger;

/** Bounds the threads that wait for one region's loads, so that an outage leaves threads for everything else. */
final class WaiterLimiter {

    /** Permits that each region has even when blocked regions have reached {@code maxWaiting}. */
    private static final int RESERVED_PERMITS = 4;

    private final AtomicInteger regionWaiterCount = new AtomicInteger();
    private final AtomicInteger totalWaiterCount;
    private final int maxWaiting;

    WaiterLimiter(AtomicInteger totalWaiterCount, int maxWaiting) {
        this.totalWaiterCount = totalWaiterCount;
        this.maxWaiting = maxWaiting;
    }

    void acquire() {
        int totalCount = totalWaiterCount.incrementAndGet();
        if (regionWaiterCount.incrementAndGet() > RESERVED_PERMITS && totalCount > maxWaiting) {
            release();
            throw new LoadException(
                    "too many requests are waiting for source loads (platen.sources.max-waiting=" + maxWaiting + ")");
        }
    }

    void release() {
        regionWaiterCount.decrementAndGet();
        totalWaiterCount.decrementAndGet();
    }

    int getWaitingCount() {
        return regionWaiterCount.get();
    }
}
