package dev.platen.render;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.site.Generation;
import dev.platen.site.i18n.MessageFormatter;
import dev.platen.xml.saxon.RecursionDepthException;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.annotation.Scope;
import org.springframework.stereotype.Component;

/**
 * Renders one page at a time for the thread that borrowed it. Between renders it retains only state that any request
 * can reuse, and never a parameter, an input or a timestamp.
 *
 * <p>Confined to the borrowing thread; {@code release} happens-before the next {@code borrow}. The volatile fields are
 * also read by the watchdog and by Actuator.
 */
@Component
@Scope(BeanDefinition.SCOPE_PROTOTYPE)
public class Renderer {

    /** Enough for the thousands of nested templates that XSLT 1.0 uses in place of loops. */
    private static final long DEEP_STACK_BYTES = 64L << 20;

    private final Clock clock;
    private final Duration timeout;
    private final RenderTimers timers;
    private final OutputBuffer buffer = new OutputBuffer();
    private final RendererSerializers serializers;
    private RendererCaches caches = new RendererCaches();
    private MessageFormatter messageFormatter = new MessageFormatter();

    private volatile long generationToken;
    private volatile @Nullable String language;
    private volatile @Nullable RenderDeadline deadline;
    private final AtomicLong renderCount = new AtomicLong();

    Renderer(
            Clock clock,
            RenderProperties properties,
            RenderTimers timers,
            List<PageSerializerFactory> serializerFactories) {
        this.serializers = new RendererSerializers(serializerFactories);
        this.timers = timers;
        this.clock = clock;
        this.timeout = properties.render().timeout();
    }

    /** Fires: discards the caches if they belong to another generation. Returns whether it fired. */
    public boolean fireFor(Generation generation) {
        if (generationToken == generation.number()) {
            return false;
        }
        caches = new RendererCaches();
        serializers.clear();
        messageFormatter = new MessageFormatter();
        generationToken = generation.number();
        return true;
    }

    /**
     * Renders a page of the generation that this renderer was borrowed for.
     *
     * @param onStuck run once, on another thread, if the render exceeds its timeout and cannot be cancelled
     * @throws DiagnosticException if one of the site's files fails
     * @throws ResponseStatusException 404 if the page's document is missing
     * @throws RenderUnavailableException at the render timeout, or if the render does not fit in the heap
     */
    RenderedPage render(RenderInput renderInput, Runnable onStuck) {
        bindLanguage(renderInput.request().localizedPath().language());
        long start = System.nanoTime();
        ResultDocumentPage resultPage = ResultDocumentPage.find(renderInput.request());
        Duration pageTimeout =
                resultPage == null ? timeout : resultPage.limits().timeout();
        RenderDeadline renderDeadline = new RenderDeadline(start + pageTimeout.toNanos(), onStuck);
        deadline = renderDeadline;
        try {
            return renderWithStackFallback(renderInput, renderDeadline);
        } catch (HeapExhaustedException e) {
            throw RenderUnavailableException.heapExhausted(
                    renderInput.request().page().file(), e);
        } catch (DiagnosticException e) {
            if (renderDeadline.hasPassed()) {
                throw RenderUnavailableException.timedOut(
                        renderInput.request().page().file(),
                        resultPage == null ? "platen.render.timeout" : "platen.result-documents.timeout",
                        pageTimeout,
                        e);
            }
            throw e;
        } finally {
            deadline = null;
            renderCount.incrementAndGet();
            if (renderInput.inspection() == null) {
                timers.recordRender(renderInput.request().page(), System.nanoTime() - start);
            }
        }
    }

    private void bindLanguage(String requestLanguage) {
        if (!requestLanguage.equals(language)) {
            messageFormatter = new MessageFormatter();
            language = requestLanguage;
        }
    }

    /** Retries on a new thread with a deep stack after a stack overflow, so that only recursive pages pay for one. */
    private RenderedPage renderWithStackFallback(RenderInput renderInput, RenderDeadline renderDeadline) {
        try {
            return renderOnce(renderInput, renderDeadline);
        } catch (RecursionDepthException e) {
            Executor deepStackExecutor = task -> new Thread(null, task, "deep-render", DEEP_STACK_BYTES).start();
            try {
                return CompletableFuture.supplyAsync(() -> renderOnce(renderInput, renderDeadline), deepStackExecutor)
                        .join();
            } catch (CompletionException failed) {
                throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
            }
        }
    }

    private RenderedPage renderOnce(RenderInput renderInput, RenderDeadline renderDeadline) {
        return HeapGuard.runTask(
                renderInput.request().page().file(), () -> renderIntoBuffer(renderInput, renderDeadline));
    }

    private RenderedPage renderIntoBuffer(RenderInput renderInput, RenderDeadline renderDeadline) {
        RenderContext context = new RenderContext(
                renderInput,
                caches.createView(renderInput.request().generation().xmlCache()),
                messageFormatter,
                clock);
        renderDeadline.watchTransformation(context.getTransformation());
        try {
            return context.renderTo(
                    serializers.getSerializer(renderInput.request().page().format()), buffer, renderDeadline);
        } finally {
            renderDeadline.watchTransformation(null);
            buffer.clear();
        }
    }

    /** Returns the deadline of the render in progress, or null if there is none. */
    public @Nullable RenderDeadline getDeadline() {
        return deadline;
    }

    public long getGenerationToken() {
        return generationToken;
    }

    public @Nullable String getLanguage() {
        return language;
    }

    public long getRenderCount() {
        return renderCount.get();
    }
}
