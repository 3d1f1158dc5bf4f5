package dev.platen.render.pool;

import dev.platen.memory.PeriodicTasks;
import dev.platen.render.RenderDeadline;
import dev.platen.render.Renderer;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;

/** Polls the deadlines of all renders from one thread, so that starting a render schedules no task. */
@Component
@Lazy(false) // No bean depends on it, and in a command all beans are lazy by default.
class RenderWatchdog implements AutoCloseable {

    private static final Duration CHECK_INTERVAL = Duration.ofMillis(100);

    private final ScheduledExecutorService scheduler;

    RenderWatchdog(RendererPool pool) {
        scheduler = PeriodicTasks.createDaemonExecutor("render-watchdog-");
        PeriodicTasks.scheduleWithFixedDelay(
                scheduler,
                () -> pool.getRenderers().forEach(RenderWatchdog::enforceDeadline),
                CHECK_INTERVAL,
                CHECK_INTERVAL);
    }

    private static void enforceDeadline(Renderer renderer) {
        RenderDeadline deadline = renderer.getDeadline();
        if (deadline != null) {
            deadline.enforce();
        }
    }

    @Override
    public void close() {
        scheduler.shutdownNow();
    }
}
