package dev.platen.web;

import dev.platen.accounts.RequestSecurityContextFactory;
import dev.platen.proxy.ProxyRoutes;
import dev.platen.render.PagePipeline;
import dev.platen.render.RouteHandler;
import dev.platen.response.ResponsePolicy;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.routing.RouteTarget;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.context.annotation.RequestScope;

/**
 * Handles one HTTP request: routes it to a page, a static file, an upstream, a redirect or an error page. The whole
 * request uses the generation that was armed when it began.
 */
@Component
@RequestScope
@ConditionalOnWebApplication
class PageHandler implements RouteHandler {

    private final Generation generation;
    private final RequestSecurityContextFactory securityContextFactory;
    private final PageResponder pageResponder;
    private final StaticFileHandler staticFileHandler;
    private final ProxyRequestHandler proxyHandler;
    private final ErrorResponder errorResponder;

    @SuppressWarnings("NullAway.Init") // Assigned by handleRequest, the entry point.
    private PageExchange exchange;

    private RouteTarget.@Nullable ToPage pageTarget;

    PageHandler(
            ArmedGenerationHolder generationHolder,
            RequestSecurityContextFactory securityContextFactory,
            PageResponder pageResponder,
            StaticFileHandler staticFileHandler,
            ProxyRequestHandler proxyHandler,
            ErrorResponder errorResponder) {
        this.generation = generationHolder.getGeneration();
        this.securityContextFactory = securityContextFactory;
        this.pageResponder = pageResponder;
        this.staticFileHandler = staticFileHandler;
        this.proxyHandler = proxyHandler;
        this.errorResponder = errorResponder;
    }

    void handleRequest(HttpServletRequest containerRequest, HttpServletResponse response) throws IOException {
        QueryParameterRequest request = new QueryParameterRequest(containerRequest);
        exchange = new PageExchange(
                request, response, generation, securityContextFactory.createContext(request, response, generation));
        try {
            ResponsePolicy.of(generation).siteHeaders().forEach(response::setHeader);
            if (CorsHandler.handleRequest(exchange)) {
                return;
            }
            RouteTarget catchAll = ProxyRoutes.findCatchAllTarget(generation);
            PagePipeline.dispatch(
                    catchAll != null ? catchAll : generation.router().findTarget(exchange.getLocalizedPath()), this);
        } catch (RuntimeException | OutOfMemoryError e) {
            errorResponder.sendFailure(e, pageTarget, exchange);
        }
    }

    @Override
    public void handlePage(RouteTarget.ToPage target) throws IOException {
        pageTarget = target;
        pageResponder.sendPage(target, exchange);
    }

    @Override
    public boolean shouldTransformStyledFile() {
        return exchange.isRead() && exchange.negotiateNavigation();
    }

    @Override
    public void handleFile(RouteTarget.ToFile file) throws IOException {
        if (exchange.isRead()) {
            staticFileHandler.send(file.path(), exchange);
        } else {
            exchange.sendAllowedMethods(PageExchange.READ_METHODS);
        }
    }

    @Override
    public void handleRedirect(RouteTarget.Redirect redirect) {
        exchange.sendRedirect(redirect);
    }

    @Override
    public void handleProxy(RouteTarget.ToProxy proxy) throws IOException {
        proxyHandler.handleRequest(proxy, exchange);
    }

    @Override
    public void handleNotFound() throws IOException {
        String path = exchange.getLocalizedPath().path();
        if (path.equals("/actuator") || path.startsWith("/actuator/")) {
            exchange.sendDefaultError(
                    HttpStatus.NOT_FOUND.value(), "Actuator is served on the management port, 8081 by default.");
        } else {
            errorResponder.sendError(HttpStatus.NOT_FOUND.value(), null, exchange);
        }
    }
}
