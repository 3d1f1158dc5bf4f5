package dev.platen.web;

import dev.platen.proxy.ProxyRoute;
import dev.platen.proxy.ProxyRoutes;
import dev.platen.proxy.ProxyService;
import dev.platen.proxy.UpstreamException;
import dev.platen.response.ResponsePolicy;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.RequiredRoles;
import dev.platen.site.routing.RouteTarget;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Serves a proxy route: authorizes the request, then sends the transformed page unless the response was streamed. */
@Component
@ConditionalOnWebApplication
class ProxyRequestHandler {

    private final ProxyService proxy;
    private final CompressionPolicy compression;

    ProxyRequestHandler(ProxyService proxy, CompressionPolicy compression) {
        this.proxy = proxy;
        this.compression = compression;
    }

    /**
     * Handles the request of {@code exchange}.
     *
     * @throws ResponseStatusException 502 or 504 if the upstream fails before the response is committed
     * @throws IOException if it fails later, so that Tomcat aborts the connection and the body is seen as incomplete
     */
    void handleRequest(RouteTarget.ToProxy target, PageExchange exchange) throws IOException {
        Generation generation = exchange.getGeneration();
        ProxyRoute route = ProxyRoutes.of(generation).getRoute(target);
        // Without a site, the path is only the upstream's to validate.
        LocalizedPath path =
                generation.staticDirectory() ? generation.parsePath("", "/", null) : exchange.getLocalizedPath();
        if (!exchange.getSecurityContext().authorizePage(route.page(), path)) {
            return;
        }
        HttpServletResponse response = exchange.getResponse();
        // An old backend may rely on sniffing, for scripts that it sends as text/plain. A site can still forbid it.
        response.setHeader("X-Content-Type-Options", null);
        ResponsePolicy.of(generation).siteHeaders().forEach(response::setHeader);
        SiteUser user = SiteUser.ANONYMOUS;
        if (!route.page().roles().equals(RequiredRoles.EVERYONE)) {
            user = exchange.getSecurityContext().getUser();
            response.setHeader(HttpHeaders.CACHE_CONTROL, "private, no-store");
        }
        try {
            ProxyService.TransformedResponse transformed = proxy.forwardRequest(
                    route, new PageRequest(generation, route.page(), path, PageArguments.NONE, user), exchange);
            if (transformed != null) {
                PageResponseWriter.createUncached(
                                exchange,
                                compression,
                                TextResultWrapper.wrapForNavigation(transformed.page(), exchange),
                                transformed.status())
                        .send();
            }
        } catch (UpstreamException e) {
            if (response.isCommitted()) {
                throw new IOException("Aborted " + exchange + " because its upstream failed during the response");
            }
            throw new ResponseStatusException(HttpStatus.valueOf(e.getStatus()));
        }
    }
}
