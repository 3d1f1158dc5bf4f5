package dev.platen.render;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * A renderer outside the pool, for background work: it neither waits for requests nor makes them wait, and records no
 * meters. Not thread-safe.
 */
public final class DedicatedRenderer {

    private static final long DEADLINE_POLL_MILLIS = 100;

    /** Creates dedicated renderers. */
    @Component
    public record Factory(Clock clock, RenderProperties properties, List<PageSerializerFactory> serializers) {

        public DedicatedRenderer createRenderer() {
            return new DedicatedRenderer(this);
        }
    }

    private final Factory factory;
    private Renderer renderer;

    private DedicatedRenderer(Factory factory) {
        this.factory = factory;
        this.renderer = createDelegate(factory);
    }

    private static Renderer createDelegate(Factory factory) {
        return new Renderer(
                factory.clock(),
                factory.properties(),
                new RenderTimers(new CompositeMeterRegistry()),
                factory.serializers());
    }

    /**
     * Renders on another thread while this one enforces the timeout, so that a render that cannot be cancelled is
     * abandoned. Throws as {@link PagePipeline#render} does.
     *
     * @param maxTime the time after which the render is cancelled, whatever the page's timeout; null for no such limit
     * @return null if {@code maxTime} elapsed
     */
    public @Nullable RenderedPage render(RenderInput input, @Nullable Duration maxTime) {
        Renderer current = renderer;
        current.fireFor(input.request().generation());
        CompletableFuture<RenderedPage> page = new CompletableFuture<>();
        Runnable onStuck = () -> page.completeExceptionally(
                new DiagnosticException(
                        Diagnostic.inFile(
                                input.request().page().file(),
                                "the render runs past platen.render.timeout and cannot be cancelled; it uses a core until it ends or Platen restarts")));
        page.completeAsync(() -> renderWithContent(current, input, onStuck), DedicatedRenderer::startDaemonThread);
        try {
            return awaitPage(page, current, maxTime);
        } finally {
            if (current.getDeadline() != null) {
                renderer = createDelegate(factory);
            }
        }
    }

    private static RenderedPage renderWithContent(Renderer renderer, RenderInput input, Runnable onStuck) {
        input.source().acquireContent();
        try {
            ResultDocumentPage page = ResultDocumentPage.find(input.request());
            return renderer.render(page == null ? input : page.toSharedInput(input), onStuck);
        } finally {
            input.source().releaseContent();
        }
    }

    private static @Nullable RenderedPage awaitPage(
            CompletableFuture<RenderedPage> page, Renderer renderer, @Nullable Duration maxTime) {
        long startNanos = System.nanoTime();
        while (true) {
            try {
                return page.get(DEADLINE_POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                RenderDeadline deadline = renderer.getDeadline();
                if (deadline != null) {
                    if (maxTime != null && System.nanoTime() - startNanos > maxTime.toNanos()) {
                        deadline.expire();
                        return null;
                    }
                    deadline.enforce();
                }
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw RenderUnavailableException.interrupted();
            }
        }
    }

    private static void startDaemonThread(Runnable task) {
        Thread thread = new Thread(task, "dedicated-render");
        thread.setDaemon(true);
        thread.start();
    }
}
