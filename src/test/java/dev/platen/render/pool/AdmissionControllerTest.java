package dev.platen.render.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulates a server of 200 threads and a wait of 5s, one millisecond at a time. */
class AdmissionControllerTest implements RequestThreadPoolStats {

    private int millis;
    private int backlog;
    private int rejectedCount;
    private final AdmissionController controller =
            new AdmissionController(Duration.ofSeconds(5), this, () -> millis * 1_000_000L);

    @Override
    public int getMaxThreads() {
        return 200;
    }

    @Override
    public int getQueuedRequestCount() {
        return backlog;
    }

    private void simulate(int seconds, int rendersPerSecond, IntUnaryOperator arrivals) {
        for (int tick = 0; tick < seconds * 1000; tick++, millis++) {
            for (backlog += arrivals.applyAsInt(tick); backlog > 0 && controller.getQueueLength() < getMaxThreads(); ) {
                backlog--;
                rejectedCount += controller.tryEnqueue() ? 0 : 1;
            }
            for (int i = createSteadyArrivals(rendersPerSecond).applyAsInt(tick);
                    i > 0 && controller.getQueueLength() > 0;
                    i--) {
                controller.dequeue();
                controller.recordCompletion();
            }
        }
    }

    private static IntUnaryOperator createSteadyArrivals(int perSecond) {
        return tick -> (int) ((tick + 1L) * perSecond / 1000 - (long) tick * perSecond / 1000);
    }

    private static IntUnaryOperator createBurst(int requests) {
        return tick -> tick == 0 ? requests : 0;
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 20, 100, 1000})
    void admitsBurstThatDrainsWithinMaxWait(int rendersPerSecond) {
        simulate(5, rendersPerSecond, createBurst(rendersPerSecond * 9 / 2));
        simulate(5, rendersPerSecond, createBurst(rendersPerSecond * 9 / 2));

        assertThat(rejectedCount).isZero();
        assertThat(controller.getQueueLength()).isZero();
    }

    @Test
    void admitsRequestsBelowMinQueueLength() {
        simulate(1, 0, createBurst(AdmissionController.MIN_QUEUE_LENGTH - 1));
        simulate(60, 0, createBurst(0));

        assertThat(controller.tryEnqueue()).isTrue();
        assertThat(controller.tryEnqueue()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"64, 50", "256, 1000"})
    void admitsClosedLoopClientsWithShortWaits(int clients, int rendersPerSecond) {
        simulate(60, rendersPerSecond, tick -> clients - controller.getQueueLength() - backlog);

        assertThat(rejectedCount).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 100, 1000})
    void boundsQueueUnderTenfoldOverload(int rendersPerSecond) {
        simulate(2, rendersPerSecond, createSteadyArrivals(10 * rendersPerSecond));
        for (int second = 2; second < 30; second++) {
            assertThat(backlog).isLessThanOrEqualTo(rendersPerSecond / 2);
            assertThat(controller.getQueueLength()).isPositive();
            simulate(1, rendersPerSecond, createSteadyArrivals(10 * rendersPerSecond));
        }

        assertThat(controller.getQueueLength() + backlog)
                .as("all can be served in time")
                .isLessThan(3 * rendersPerSecond);
    }

    @Test
    void admitsBurstAfterOverloadEnds() {
        simulate(20, 100, createSteadyArrivals(1000));
        simulate(3, 100, createBurst(0));
        rejectedCount = 0;

        simulate(5, 100, createBurst(450));

        assertThat(rejectedCount).isZero();
    }

    @Test
    void adaptsToSlowerDrainRate() {
        simulate(120, 1000, createSteadyArrivals(2000));
        simulate(60, 10, createSteadyArrivals(100));

        assertThat(controller.getQueueLength()).isLessThan(50);
    }
}
