package dev.platen.render;

import dev.platen.site.pages.PageDefinition;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * {@code platen.render}, by page. The documents of {@code public/} share one timer, since there may be any number. Only
 * {@code platen.pages.render}, for all pages, has a percentile, since each histogram takes memory.
 */
@Component
class RenderTimers {

    private static final Duration PERCENTILE_WINDOW = Duration.ofSeconds(15);

    private final MeterRegistry meters;
    private final Timer allPagesTimer;
    private final Map<String, Timer> timersByPage = new ConcurrentHashMap<>();

    RenderTimers(MeterRegistry meters) {
        this.meters = meters;
        this.allPagesTimer = Timer.builder("platen.pages.render")
                .description("Time spent rendering any page")
                .publishPercentiles(0.95)
                .distributionStatisticExpiry(PERCENTILE_WINDOW)
                .register(meters);
    }

    void recordRender(PageDefinition page, long nanos) {
        getTimer(page).record(nanos, TimeUnit.NANOSECONDS);
        allPagesTimer.record(nanos, TimeUnit.NANOSECONDS);
    }

    private Timer getTimer(PageDefinition page) {
        return timersByPage.computeIfAbsent(
                page.hasTemplate() ? page.file() : "public",
                name -> Timer.builder("platen.render")
                        .description("Time spent rendering, without waiting for data or for a renderer")
                        .tag("page", name)
                        .register(meters));
    }
}
