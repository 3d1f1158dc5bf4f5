package dev.platen.management;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toMap;

import dev.platen.refresh.RefreshListener;
import dev.platen.site.Generation;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.stereotype.Component;

/** {@code /actuator/pages}: a summary of the meters of page traffic, which the console charts. */
@Component
@Endpoint(id = "pages")
class PagesEndpoint implements RefreshListener {

    static final String ALL_PAGES_TIMER = "platen.pages.render";

    private static final int MAX_SLOWEST_PAGES = 8;

    /**
     * The counts and {@code renderMillis} are totals since startup.
     *
     * @param serverErrors the responses with a 5xx status
     * @param p95Millis the 95th percentile of recent render times; 0 if there was no recent render
     * @param slowest the pages that were rendered since the last refresh, by descending mean render time
     */
    record PagesDescriptor(
            long renders,
            double renderMillis,
            long hits,
            long serverErrors,
            double p95Millis,
            List<PageDescriptor> slowest) {}

    /** {@code maxMillis} covers the last few minutes, and the other values the time since the last refresh. */
    record PageDescriptor(String page, long renders, double meanMillis, double maxMillis) {}

    private record Totals(long renders, double millis) {

        static final Totals ZERO = new Totals(0, 0);

        static Totals of(Timer timer) {
            return new Totals(timer.count(), timer.totalTime(MILLISECONDS));
        }
    }

    private final MeterRegistry meters;

    /** Subtracted from each page's timer, so that a page that was optimized or deleted leaves the slowest pages. */
    private volatile Map<Meter.Id, Totals> totalsAtRefresh = Map.of();

    PagesEndpoint(MeterRegistry meters) {
        this.meters = meters;
    }

    @Override
    public void onArmed(Generation generation) {
        totalsAtRefresh = findPageTimers().stream().collect(toMap(Timer::getId, Totals::of));
    }

    private Collection<Timer> findPageTimers() {
        return meters.find("platen.render").timers();
    }

    @ReadOperation
    PagesDescriptor getPages() {
        Collection<Timer> pageTimers = findPageTimers();
        return new PagesDescriptor(
                sumCounts(pageTimers),
                pageTimers.stream()
                        .mapToDouble(timer -> timer.totalTime(MILLISECONDS))
                        .sum(),
                (long) meters.find("platen.pages.hits").functionCounters().stream()
                        .mapToDouble(FunctionCounter::count)
                        .sum(),
                sumCounts(meters.find("http.server.requests")
                        .tag("outcome", "SERVER_ERROR")
                        .timers()),
                meters.find(ALL_PAGES_TIMER).timers().stream()
                        .flatMap(timer -> Stream.of(timer.takeSnapshot().percentileValues()))
                        .mapToDouble(percentile -> percentile.value(MILLISECONDS))
                        .filter(Double::isFinite)
                        .max()
                        .orElse(0),
                pageTimers.stream()
                        .map(this::describePage)
                        .filter(page -> page.renders() > 0)
                        .sorted(Comparator.comparingDouble(PageDescriptor::meanMillis)
                                .reversed())
                        .limit(MAX_SLOWEST_PAGES)
                        .toList());
    }

    private static long sumCounts(Collection<Timer> timers) {
        return timers.stream().mapToLong(Timer::count).sum();
    }

    private PageDescriptor describePage(Timer timer) {
        Totals baseline = totalsAtRefresh.getOrDefault(timer.getId(), Totals.ZERO);
        Totals current = Totals.of(timer);
        long renders = current.renders() - baseline.renders();
        return new PageDescriptor(
                requireNonNullElse(timer.getId().getTag("page"), ""),
                renders,
                (current.millis() - baseline.millis()) / renders,
                timer.max(MILLISECONDS));
    }
}
