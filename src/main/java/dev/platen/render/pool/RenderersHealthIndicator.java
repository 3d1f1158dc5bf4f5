package dev.platen.render.pool;

import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** Part of liveness: once every renderer is stuck, only a restart restores rendering. */
@Component
record RenderersHealthIndicator(RendererPool pool) implements HealthIndicator {

    @Override
    public Health health() {
        int stuck = pool.getStuckCount();
        return (stuck < pool.getMaxSize() ? Health.up() : Health.down())
                .withDetail("stuck", stuck)
                .withDetail("max", pool.getMaxSize())
                .build();
    }
}
