package dev.platen.verification;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.forms.FormInputProvider;
import dev.platen.render.DedicatedRenderer;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderUnavailableException;
import dev.platen.render.RenderedPage;
import dev.platen.site.PageRequest;
import dev.platen.sources.SourceInputProvider;
import dev.platen.sources.SourceUnavailableException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.server.ResponseStatusException;

/** Renders a request as a GET would, but with no client, session or meters, and classifies the result. */
record TrialRenderer(PagePipeline pipeline, DedicatedRenderer renderer) {

    private static final Logger log = LoggerFactory.getLogger(TrialRenderer.class);

    /** Has the form of a token. It is never sent, because a page with forms is not cached. */
    private static final String PLACEHOLDER_TOKEN = "check";

    /** The result of one trial. */
    sealed interface Result {}

    record Rendered(RenderInput input, RenderedPage page, Duration renderTime) implements Result {}

    /** The site has an error, for which a client would get 500 or 503. */
    record Failed(DiagnosticException error, Duration renderTime) implements Result {}

    /** A source is unavailable or still loading, so nothing is known about the page. */
    record Unavailable() implements Result {}

    /** The render was cancelled at {@code maxRenderTime}, with no error up to then. */
    record Cancelled() implements Result {}

    /** The page answers with a client error by design, such as 404 for required data that is absent. */
    record Rejected() implements Result {}

    /**
     * @param maxSourceWait measured from the start of each load, so a source that hangs delays only one page
     * @param maxRenderTime null if only the page's own timeout applies
     */
    Result renderTrial(PageRequest request, Duration maxSourceWait, @Nullable Duration maxRenderTime) {
        long startNanos = System.nanoTime();
        DiagnosticException error;
        try {
            RenderInput input = createPipeline(request, maxSourceWait).prepareInput(request);
            startNanos = System.nanoTime();
            RenderedPage page = renderer.render(input, maxRenderTime);
            return page == null
                    ? new Cancelled()
                    : new Rendered(input, page, Duration.ofNanos(System.nanoTime() - startNanos));
        } catch (SourceUnavailableException e) {
            if (!e.isPermanent()) {
                return new Unavailable();
            }
            error = new DiagnosticException(e.toDiagnostic(request.generation()));
        } catch (ResponseStatusException e) {
            return e.getStatusCode().is5xxServerError() ? new Unavailable() : new Rejected();
        } catch (RenderUnavailableException e) {
            if (!e.isRenderAborted()) {
                return new Unavailable();
            }
            error = new DiagnosticException(e.toDiagnostic(request.page().file()));
        } catch (DiagnosticException e) {
            error = e;
        } catch (RuntimeException e) {
            log.error("{} failed in the check before arming", request.page().file(), e);
            error = new DiagnosticException(
                    Diagnostic.inFile(request.page().file(), e.getClass().getSimpleName() + "; see the log"));
        }
        return new Failed(error, Duration.ofNanos(System.nanoTime() - startNanos));
    }

    private PagePipeline createPipeline(PageRequest request, Duration maxSourceWait) {
        PagePipeline bounded = pipeline.mapInputProviders(provider ->
                provider instanceof SourceInputProvider sources ? sources.withMaxWait(maxSourceWait) : provider);
        if (!FormInputProvider.hasForms(request.generation(), request.page())) {
            return bounded;
        }
        String action =
                request.localizedPath().createLink(request.localizedPath().path());
        return bounded.withInputProvider(FormInputProvider.forClient(action, PLACEHOLDER_TOKEN, null));
    }
}
