package dev.platen.refresh;

import dev.platen.memory.PeriodicTasks;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.xml.saxon.NamePoolLimiter;
import dev.platen.xml.saxon.NamespaceRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Frees the names and namespace URIs from requests and upstreams at their limits, by reloading into a new engine. */
@Component
@ConditionalOnWebApplication
class NameReclaimer implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(NameReclaimer.class);

    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

    /** A reload empties every cache, so one client must not cause one at each poll. */
    private static final Duration MIN_RELOAD_INTERVAL = Duration.ofSeconds(10);

    private final ArmedGenerationHolder site;
    private final RefreshService refreshService;
    private final MeterRegistry meters;
    private final ScheduledThreadPoolExecutor executor =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("name-reclaimer-"));

    /** Confined to the executor's thread. */
    private long nextReloadNanos = System.nanoTime();

    NameReclaimer(ArmedGenerationHolder site, RefreshService refreshService, MeterRegistry meters) {
        this.site = site;
        this.refreshService = refreshService;
        this.meters = meters;
    }

    @EventListener(ApplicationReadyEvent.class)
    void startPolling() {
        meters.gauge(
                "platen.names",
                this,
                reclaimer -> reclaimer.getNamePoolLimiter().getNameCount());
        PeriodicTasks.scheduleWithFixedDelay(executor, this::reclaimNames, POLL_INTERVAL, POLL_INTERVAL);
    }

    private void reclaimNames() {
        // Nothing rejects a URI that a stylesheet computes, so a sweep cannot wait for the interval.
        if (NamespaceRegistry.isFull() && trySweepUris()) {
            getNamePoolLimiter().markExhausted();
        } else if (!getNamePoolLimiter().isExhausted() || System.nanoTime() - nextReloadNanos < 0) {
            return;
        }
        log.warn(
                "Names or namespace URIs from requests and upstreams reached their limit; reloading the site to free them");
        nextReloadNanos = System.nanoTime() + MIN_RELOAD_INTERVAL.toNanos();
        refreshService.reloadArmedFiles();
    }

    /** Excludes refreshes too, since their listeners compile XPath outside any task. */
    private boolean trySweepUris() {
        synchronized (refreshService) {
            return NamespaceRegistry.trySweepUnreferencedUris();
        }
    }

    private NamePoolLimiter getNamePoolLimiter() {
        return site.getGeneration().xmlCache().getEngine().getNamePoolLimiter();
    }

    @Override
    public void close() {
        executor.shutdown();
    }
}
