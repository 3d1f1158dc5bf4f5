package dev.platen.render;

import static java.util.Objects.requireNonNull;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.render.body.BodyDocument;
import dev.platen.render.pool.RendererPool;
import dev.platen.site.NotFoundException;
import dev.platen.site.PageInput;
import dev.platen.site.PageInputProvider;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTarget;
import dev.platen.site.routing.Router;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/**
 * The steps from a route to a rendered page, shared by HTTP requests and the commands. Immutable and thread-safe.
 *
 * <ol>
 *   <li>{@link #dispatch} decides whether the route target is a page.
 *   <li>{@link #prepareInput} selects the {@link SourceDocument} and loads the page's data, which may block.
 *   <li>{@link #render} borrows a {@link Renderer}, which runs source document, stylesheet chain and serializer.
 * </ol>
 *
 * <p>The renderer is borrowed last and released before the caller writes the result, so neither slow data nor a slow
 * client holds one.
 */
@Component
public final class PagePipeline {

    private final List<PageInputProvider> inputProviders;
    private final List<SourceDocumentProvider> documentProviders;
    private final RendererPool pool;
    private final ResultDocumentCache resultDocuments;

    PagePipeline(
            List<PageInputProvider> inputProviders,
            List<SourceDocumentProvider> documentProviders,
            RendererPool pool,
            ResultDocumentCache resultDocuments) {
        this.resultDocuments = resultDocuments;
        this.documentProviders = documentProviders;
        this.inputProviders = inputProviders;
        this.pool = pool;
    }

    /** Calls the method of {@code handler} that corresponds to {@code target}. */
    public static void dispatch(RouteTarget target, RouteHandler handler) throws IOException {
        if (target instanceof RouteTarget.ToPage page) {
            handler.handlePage(page);
        } else if (target instanceof RouteTarget.ToFile file) {
            if (file.styled() && handler.shouldTransformStyledFile()) {
                handler.handlePage(file.asPage());
            } else {
                handler.handleFile(file);
            }
        } else if (target instanceof RouteTarget.Redirect redirect) {
            handler.handleRedirect(redirect);
        } else if (target instanceof RouteTarget.ToProxy proxy) {
            handler.handleProxy(proxy);
        } else {
            handler.handleNotFound();
        }
    }

    /**
     * Collects what rendering {@code request} needs.
     *
     * @throws ResponseStatusException if an input provider rejects the request
     */
    public RenderInput prepareInput(PageRequest request) {
        if (request.page().body() != null) {
            throw new ResponseStatusException(HttpStatus.METHOD_NOT_ALLOWED, "This page needs a posted document.");
        }
        ResultDocumentPage page = ResultDocumentPage.find(request);
        Map<String, PageInput> inputs =
                PageInputProvider.collectInputs(inputProviders, page == null ? request : page.toSharedRequest(request));
        for (SourceDocumentProvider provider : documentProviders) {
            SourceDocument document = provider.findSourceDocument(request, inputs);
            if (document != null) {
                return new RenderInput(request, document, inputs);
            }
        }
        return new RenderInput(request, new FileSourceDocument(request), inputs);
    }

    /** As {@link #prepareInput(PageRequest)}, with {@code body} as the source document. */
    public RenderInput prepareInput(PageRequest request, BodyDocument body) {
        return new RenderInput(
                request,
                new BodySourceDocument(request, body),
                PageInputProvider.collectInputs(inputProviders, request));
    }

    /**
     * Renders {@code input} on the calling thread.
     *
     * @param onStuck called once, on another thread, if the render exceeds its timeout and cannot be cancelled
     * @throws DiagnosticException if a document or stylesheet fails
     * @throws ResponseStatusException 404 if the source document is missing
     * @throws RenderUnavailableException if no renderer is available, or the render exceeds its time or heap limit
     */
    public RenderedPage render(RenderInput input, Consumer<PageDefinition> onStuck) {
        ResultDocumentPage page = ResultDocumentPage.find(input.request());
        return page == null ? renderPrincipalResult(input, onStuck) : selectResultDocument(page, input, onStuck);
    }

    /** Returns the sorted names of all result documents of {@code page}. Otherwise as {@link #render}. */
    public Set<String> listResultDocuments(
            ResultDocumentPage page, RenderInput input, Consumer<PageDefinition> onStuck) {
        return requireNonNull(transformOnce(page, input, onStuck).getResultDocuments())
                .pages()
                .keySet();
    }

    private RenderedPage selectResultDocument(
            ResultDocumentPage page, RenderInput input, Consumer<PageDefinition> onStuck) {
        RenderedPage principal = transformOnce(page, input, onStuck);
        PageRequest request = input.request();
        if (principal.getRedirectLocation() != null) {
            return principal;
        }
        String basePath = page.toSharedRequest(request).localizedPath().path();
        if (basePath.equals(request.localizedPath().path() + "/")) {
            // The relative links between the documents need the trailing slash.
            RouteTarget.Redirect redirect = Router.createRedirect(request.localizedPath(), basePath);
            return new RenderedPage(
                    redirect.status(),
                    Map.of(HttpHeaders.LOCATION, redirect.location() + PageQueryFormatter.formatQuery(request)),
                    principal.getMediaType(),
                    new byte[0],
                    principal.getDependencies());
        }
        String name = page.resolveName(request.arguments());
        RenderedPage document =
                requireNonNull(principal.getResultDocuments()).pages().get(name);
        if (document == null) {
            throw new NotFoundException("the stylesheets wrote no result document \"" + name + "\"");
        }
        return document;
    }

    /** An inspection needs a transformation of its own to record. */
    private RenderedPage transformOnce(ResultDocumentPage page, RenderInput input, Consumer<PageDefinition> onStuck) {
        RenderInput shared = page.toSharedInput(input);
        return shared.inspection() != null
                ? renderPrincipalResult(shared, onStuck)
                : resultDocuments.getOrTransform(
                        shared, page.limits().timeout(), () -> renderPrincipalResult(shared, onStuck));
    }

    private RenderedPage renderPrincipalResult(RenderInput input, Consumer<PageDefinition> onStuck) {
        input.source().acquireContent();
        try {
            return renderInPool(input, onStuck);
        } finally {
            input.source().releaseContent();
        }
    }

    private RenderedPage renderInPool(RenderInput input, Consumer<PageDefinition> onStuck) {
        Renderer renderer = pool.borrow(input.request().generation());
        try {
            return renderer.render(input, () -> onStuck.accept(input.request().page()));
        } finally {
            pool.release(renderer);
        }
    }

    /** Returns a pipeline that also takes inputs from {@code provider}, whose values take precedence. */
    public PagePipeline withInputProvider(PageInputProvider provider) {
        return new PagePipeline(
                Stream.concat(inputProviders.stream(), Stream.of(provider)).toList(),
                documentProviders,
                pool,
                resultDocuments);
    }

    /** Returns a pipeline in which each input provider is replaced by the result of {@code mapper}. */
    public PagePipeline mapInputProviders(UnaryOperator<PageInputProvider> mapper) {
        return new PagePipeline(inputProviders.stream().map(mapper).toList(), documentProviders, pool, resultDocuments);
    }
}
