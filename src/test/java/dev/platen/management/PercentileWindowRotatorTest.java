package dev.platen.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PercentileWindowRotatorTest {

    @Test
    void percentileIsCorrectAfterIdlePeriod() {
        MockClock clock = new MockClock();
        MeterRegistry meters = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);
        Timer timer = Timer.builder(PagesEndpoint.ALL_PAGES_TIMER)
                .publishPercentiles(0.95)
                .distributionStatisticExpiry(Duration.ofSeconds(15))
                .register(meters);
        PagesEndpoint endpoint = new PagesEndpoint(meters);

        try (PercentileWindowRotator rotator = new PercentileWindowRotator(meters, Duration.ofNanos(100_000))) {
            clock.add(Duration.ofHours(8));

            // By themselves, these polls would advance the window by less than three hours.
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                timer.record(Duration.ofMillis(20));
                assertThat(endpoint.getPages().p95Millis()).isBetween(18.0, 22.0);
            });
        }
    }
}
