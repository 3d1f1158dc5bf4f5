package dev.platen.testrunner;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The system clock, except during a test that sets {@code today}. Thread-safe. */
public final class TestClock extends Clock {

    private final ZoneId zone;
    private final AtomicReference<@Nullable Instant> fixedInstant;

    public TestClock() {
        this(ZoneId.systemDefault(), new AtomicReference<>());
    }

    private TestClock(ZoneId zone, AtomicReference<@Nullable Instant> fixedInstant) {
        this.zone = zone;
        this.fixedInstant = fixedInstant;
    }

    /** Stops the clock at noon of {@code date}. Null restores the system time. */
    void setDate(@Nullable LocalDate date) {
        fixedInstant.set(
                date == null ? null : date.atTime(LocalTime.NOON).atZone(zone).toInstant());
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId otherZone) {
        return new TestClock(otherZone, fixedInstant);
    }

    @Override
    public Instant instant() {
        return requireNonNullElseGet(fixedInstant.get(), Instant::now);
    }
}
