package dev.platen.database.pool;

import dev.platen.database.pool.ConnectionTracker.ConnectionDescriptor;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;

/** The meters {@code platen.connections.*}. */
public record ConnectionMeters(ConnectionTracker tracker) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("platen.connections.open", () -> tracker.getConnections().size())
                .description("Pooled connections that are open")
                .register(registry);
        Gauge.builder("platen.connections.active", this::countActiveConnections)
                .description("Pooled connections that are in use")
                .register(registry);
        Gauge.builder("platen.connections.oldest", this::getOldestAgeSeconds)
                .description("Age of the oldest pooled connection")
                .baseUnit("seconds")
                .register(registry);
        FunctionCounter.builder("platen.connections.retired", tracker, ConnectionTracker::getRetiredCount)
                .description("Connections closed for age, on request or because they broke")
                .register(registry);
    }

    private long countActiveConnections() {
        return tracker.getConnections().stream()
                .filter(ConnectionDescriptor::inUse)
                .count();
    }

    private long getOldestAgeSeconds() {
        return tracker.getConnections().stream()
                .mapToLong(ConnectionDescriptor::ageSeconds)
                .max()
                .orElse(0);
    }
}
