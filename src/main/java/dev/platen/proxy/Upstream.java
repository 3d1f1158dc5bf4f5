package dev.platen.proxy;

import dev.platen.concurrency.ConcurrencyLimiter;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.HttpHost;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;

/** One upstream origin: its bulkhead and its meters. Outlives generations. Thread-safe. */
final class Upstream {

    private static final Logger log = LoggerFactory.getLogger(Upstream.class);

    /** Absorbs a burst. A longer wait would let the requests for a hung upstream occupy the request threads. */
    private static final Duration MAX_PERMIT_WAIT = Duration.ofMillis(250);

    private static final Pattern URL_QUERY =
            Pattern.compile("(https?://[^\\s?\"]*)\\?[^\\s\"]*?(?=:\\d+:\\d+: |[\\s\"]|$)");

    record LastError(Instant at, String message) {}

    /** The counts are totals since startup. */
    record Descriptor(
            String origin,
            int active,
            long requests,
            double totalSeconds,
            long errors,
            @Nullable LastError lastError) {}

    private final String origin;
    private final HttpHost host;
    private final int maxConcurrent;
    private final ConcurrencyLimiter limiter;
    private final Clock clock;
    private final AtomicInteger activeCount = new AtomicInteger();
    private final Timer requestTimer;
    private final Counter errorCounter;
    private volatile @Nullable LastError lastError;

    Upstream(HttpUrl url, int maxConcurrent, MeterRegistry meters, Clock clock) {
        this.origin = url.origin();
        this.host = url.toHost();
        this.maxConcurrent = maxConcurrent;
        this.limiter = new ConcurrencyLimiter(maxConcurrent);
        this.clock = clock;
        Tags tags = Tags.of("upstream", origin);
        this.requestTimer = meters.timer("platen.proxy.requests", tags);
        this.errorCounter = meters.counter("platen.proxy.errors", tags);
        meters.gauge("platen.proxy.active", tags, activeCount);
    }

    HttpHost getHost() {
        return host;
    }

    /** Acquires a permit for a new request. */
    void beginRequest() {
        if (!limiter.tryAcquire(MAX_PERMIT_WAIT)) {
            throw new UpstreamException(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    maxConcurrent + " requests already wait for it (platen.proxy.max-concurrent)");
        }
        activeCount.incrementAndGet();
    }

    void endRequest() {
        activeCount.decrementAndGet();
    }

    /** For a request in progress, which can no longer be rejected. */
    void reacquirePermit() {
        limiter.acquireBeyondLimit();
    }

    void releasePermit() {
        limiter.release();
    }

    /** Records the time until the response headers arrived, or the request failed. */
    void recordLatency(long nanos) {
        requestTimer.record(nanos, TimeUnit.NANOSECONDS);
    }

    /** Logs and counts an error. Queries are removed from {@code cause}, since they may contain private data. */
    void recordError(String requestLine, String cause) {
        String message = requestLine + ": " + URL_QUERY.matcher(cause).replaceAll("$1");
        log.warn("Upstream {} failed for {}", origin, message);
        errorCounter.increment();
        lastError = new LastError(clock.instant(), message);
    }

    Descriptor describe() {
        return new Descriptor(
                origin,
                activeCount.get(),
                requestTimer.count(),
                requestTimer.totalTime(TimeUnit.SECONDS),
                (long) errorCounter.count(),
                lastError);
    }
}
