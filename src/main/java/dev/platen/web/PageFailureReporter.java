package dev.platen.web;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.RenderErrorLog;
import dev.platen.render.RenderUnavailableException;
import dev.platen.site.Generation;
import dev.platen.site.routing.RouteTarget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Reports a failed request to the log in full, and to the {@link RenderErrorLog} without the request's values. */
@Component
@ConditionalOnWebApplication
record PageFailureReporter(RenderErrorLog errorLog) {

    private static final Logger log = LoggerFactory.getLogger(PageHandler.class);

    /** {@code target} is null if the request was not routed to a page. */
    void reportFailure(Throwable failure, RouteTarget.@Nullable ToPage target, PageExchange exchange) {
        Generation generation = exchange.getGeneration();
        String page = target == null ? null : target.page().file();
        List<Diagnostic> diagnostics;
        if (failure instanceof RenderUnavailableException unavailable) {
            if (!unavailable.isRenderAborted()) {
                return; // The pool logs and counts its rejections.
            }
            log.warn("{}", unavailable.getMessage());
            diagnostics = List.of(unavailable.toDiagnostic(page == null ? "site.xml" : page));
        } else if (failure instanceof DiagnosticException siteFailure) {
            generation
                    .toDisplayPaths(siteFailure.getDiagnostics())
                    .forEach(diagnostic -> log.error("{} failed: {}", exchange, diagnostic.formatWithTrace()));
            diagnostics = hasValues(target, exchange)
                    ? siteFailure.getDiagnosticsWithoutValues(listValues(target, exchange))
                    : siteFailure.getDiagnostics();
        } else {
            log.error("{} failed", exchange, failure);
            diagnostics = List.of(Diagnostic.inFile(
                    page == null ? "site.xml" : page, failure.getClass().getSimpleName() + "; see the log"));
        }
        String displayedPage = page == null ? null : generation.toDisplayPath(page);
        generation.toDisplayPaths(diagnostics).stream()
                .limit(1)
                // The name of an upstream's document is its URL.
                .map(diagnostic -> diagnostic.mapFiles(file -> file.replaceFirst("(?s)\\?.*", "")))
                .forEach(diagnostic -> errorLog.recordError(diagnostic, displayedPage, generation.number()));
    }

    /** Whether the render may have read anything from the request other than a fixed URL. */
    private static boolean hasValues(RouteTarget.@Nullable ToPage target, PageExchange exchange) {
        return target == null
                || !target.variables().isEmpty()
                || !exchange.isRead()
                || exchange.getRequest().getQueryString() != null
                || !exchange.getHeader(HttpHeaders.COOKIE).isEmpty()
                || !exchange.getHeader(HttpHeaders.AUTHORIZATION).isEmpty()
                || exchange.getGeneration().router().routes().isErrorPage(target.page());
    }

    private static List<String> listValues(RouteTarget.@Nullable ToPage target, PageExchange exchange) {
        List<String> values = new ArrayList<>();
        if (target != null) {
            try {
                values.addAll(
                        target.resolveArguments(exchange::getParameterValues).listValues());
            } catch (ResponseStatusException invalid) {
                // No stylesheet has received the values.
            }
        }
        return values;
    }
}
