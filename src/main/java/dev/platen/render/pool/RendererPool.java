package dev.platen.render.pool;

import dev.platen.diagnostics.RateLimitedLogger;
import dev.platen.render.RenderProperties;
import dev.platen.render.RenderUnavailableException;
import dev.platen.render.Renderer;
import dev.platen.site.Generation;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/**
 * A bounded pool of {@link Renderer}s. It creates {@code platen.renderers.min} at startup and more on demand, up to
 * {@code platen.renderers.max}. Thread-safe.
 *
 * <p>A fair semaphore has one permit per renderer, and a borrower waits for one for at most
 * {@code platen.renderers.wait}. Idle renderers are reused in LIFO order, so that their caches stay warm.
 */
@Component
public class RendererPool {

    private final ObjectFactory<Renderer> rendererFactory;
    private final int maxSize;
    private final Duration maxWait;
    private final Semaphore permits;
    private final AdmissionController admissionController;
    private final RateLimitedLogger overloadLogger = new RateLimitedLogger(LoggerFactory.getLogger(RendererPool.class));
    private final List<Renderer> renderers = new CopyOnWriteArrayList<>();
    private final Deque<Renderer> idleRenderers = new ConcurrentLinkedDeque<>();
    private final LongAdder fires = new LongAdder();
    private final LongAdder rejections = new LongAdder();

    RendererPool(
            ObjectFactory<Renderer> rendererFactory,
            RenderProperties properties,
            ObjectProvider<RequestThreadPoolStats> threadPool) {
        RenderProperties.Renderers settings = properties.renderers();
        this.rendererFactory = rendererFactory;
        maxSize = settings.getEffectiveMax();
        maxWait = settings.maxWait();
        permits = new Semaphore(maxSize, true);
        admissionController = new AdmissionController(
                maxWait, threadPool.getIfAvailable(() -> RequestThreadPoolStats.UNBOUNDED), System::nanoTime);
        while (renderers.size() < settings.getEffectiveMin()) {
            idleRenderers.push(createRenderer());
        }
    }

    /**
     * Returns a renderer that has fired for {@code generation}. The caller must {@link #release} it.
     *
     * @throws RenderUnavailableException after {@code platen.renderers.wait}, or immediately under overload
     */
    public Renderer borrow(Generation generation) {
        // Barging past a short queue keeps the cores busy. Barging past a long one would starve it.
        if (admissionController.getQueueLength() >= AdmissionController.MIN_QUEUE_LENGTH || !permits.tryAcquire()) {
            awaitPermit();
        }
        Renderer renderer = null;
        try {
            renderer = Objects.requireNonNullElseGet(idleRenderers.poll(), this::createRenderer);
            if (renderer.fireFor(generation)) {
                fires.increment();
            }
            return renderer;
        } catch (RuntimeException | Error e) {
            // Creating and firing both allocate, so either can fail while another task exhausts the heap.
            if (renderer == null) {
                permits.release();
            } else {
                release(renderer);
            }
            throw e;
        }
    }

    private Renderer createRenderer() {
        Renderer renderer = rendererFactory.getObject();
        renderers.add(renderer);
        return renderer;
    }

    private void awaitPermit() {
        if (!admissionController.tryEnqueue()) {
            throw recordRejection(
                    RenderUnavailableException.overloaded(getActiveCount(), getMaxSize(), getWaitingCount()));
        }
        try {
            if (permits.tryAcquire(maxWait.toNanos(), TimeUnit.NANOSECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RenderUnavailableException.interrupted();
        } finally {
            admissionController.dequeue();
        }
        throw recordRejection(
                RenderUnavailableException.waitTimedOut(maxWait, getActiveCount(), getMaxSize(), getWaitingCount()));
    }

    private RenderUnavailableException recordRejection(RenderUnavailableException rejection) {
        rejections.increment();
        overloadLogger.logWarning(String.valueOf(rejection.getMessage()));
        return rejection;
    }

    public void release(Renderer renderer) {
        try {
            // Before the permit is released, or the next borrower would create a renderer beyond maxSize.
            idleRenderers.push(renderer);
            admissionController.recordCompletion();
        } finally {
            permits.release();
        }
    }

    List<Renderer> getRenderers() {
        return renderers;
    }

    public int getMaxSize() {
        return maxSize;
    }

    public int getActiveCount() {
        return maxSize - permits.availablePermits();
    }

    public int getIdleCount() {
        return idleRenderers.size();
    }

    public int getWaitingCount() {
        return admissionController.getQueueLength();
    }

    /** The number of renders that exceeded {@code platen.render.timeout} and could not be cancelled. */
    public int getStuckCount() {
        return (int) renderers.stream()
                .map(Renderer::getDeadline)
                .filter(deadline -> deadline != null && deadline.isStuck())
                .count();
    }

    public long getFireCount() {
        return fires.sum();
    }

    public long getRejectionCount() {
        return rejections.sum();
    }
}
