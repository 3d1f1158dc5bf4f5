package dev.platen.accounts.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * A circuit breaker for session lookups. They run on a dedicated pool, so that a request never waits for the driver's
 * timeouts. While the circuit is open, one request per probe interval attempts a lookup and the others fail fast. The
 * first successful lookup closes the circuit.
 */
public final class SessionCircuitBreaker implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(SessionCircuitBreaker.class);

    private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(2);

    /** While the circuit is open, both the interval between probes and the timeout of each. */
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(250);

    private static final int THREAD_COUNT = 16;
    private static final int QUEUE_CAPACITY = 1_000;

    private final Function<String, SessionSnapshot> finder;
    private final ThreadPoolExecutor executor;
    private final AtomicBoolean circuitOpen = new AtomicBoolean();
    private final AtomicLong lastProbeNanos = new AtomicLong(System.nanoTime() - PROBE_INTERVAL.toNanos());

    public SessionCircuitBreaker(Function<String, SessionSnapshot> finder) {
        this.finder = finder;
        CustomizableThreadFactory factory = new CustomizableThreadFactory("platen-sessions-");
        factory.setDaemon(true);
        this.executor = new ThreadPoolExecutor(
                THREAD_COUNT, THREAD_COUNT, 1, MINUTES, new ArrayBlockingQueue<>(QUEUE_CAPACITY), factory);
        executor.allowCoreThreadTimeOut(true);
    }

    /** Returns empty if the lookup fails or times out, or the circuit is open. */
    public Optional<SessionSnapshot> findSession(String id) {
        return runLookup(() -> finder.apply(id));
    }

    /** Like {@link #findSession}, for a lookup by another credential. */
    public Optional<SessionSnapshot> runLookup(Supplier<SessionSnapshot> query) {
        boolean wasOpen = circuitOpen.get();
        if (wasOpen && !tryAcquireProbe()) {
            return Optional.empty();
        }
        try {
            Future<SessionSnapshot> lookup = executor.submit(() -> loadSession(query));
            try {
                return Optional.of(lookup.get((wasOpen ? PROBE_INTERVAL : LOOKUP_TIMEOUT).toMillis(), MILLISECONDS));
            } finally {
                // Cancels a queued lookup. A running one is not interrupted, since that could close H2's file.
                lookup.cancel(false);
            }
        } catch (TimeoutException | ExecutionException | RejectedExecutionException e) {
            if (!wasOpen && circuitOpen.compareAndSet(false, true)) {
                log.warn(
                        "Sessions cannot be read, so pages with roles return 503 and the others treat users as"
                                + " anonymous: {}",
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    private SessionSnapshot loadSession(Supplier<SessionSnapshot> query) {
        SessionSnapshot session = query.get();
        if (circuitOpen.compareAndSet(true, false)) {
            log.info("Sessions can be read again");
        }
        return session;
    }

    private boolean tryAcquireProbe() {
        long now = System.nanoTime();
        long last = lastProbeNanos.get();
        return now - last >= PROBE_INTERVAL.toNanos() && lastProbeNanos.compareAndSet(last, now);
    }

    @Override
    public void close() {
        executor.shutdown();
    }
}
