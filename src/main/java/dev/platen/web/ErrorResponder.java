package dev.platen.web;

import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderUnavailableException;
import dev.platen.render.RenderedPage;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.RequestValues;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.SourceUnavailableException;
import dev.platen.validation.InvalidDocumentException;
import dev.platen.validation.ValidationReport;
import java.io.IOException;
import java.util.Map;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Responds to a failed request with the site's error page, the default error page or problem details. */
@Component
@ConditionalOnWebApplication
class ErrorResponder {

    private static final Logger log = LoggerFactory.getLogger(ErrorResponder.class);

    private final PagePipeline pipeline;
    private final CompressionPolicy compression;
    private final PageFailureReporter failureReporter;

    ErrorResponder(PagePipeline pipeline, CompressionPolicy compression, PageFailureReporter failureReporter) {
        this.pipeline = pipeline;
        this.compression = compression;
        this.failureReporter = failureReporter;
    }

    /** {@code page} is null if the request failed before it was routed to one. */
    void sendFailure(Throwable failure, RouteTarget.@Nullable ToPage page, PageExchange exchange) throws IOException {
        if (failure instanceof ResponseStatusException rejection) {
            if (rejection instanceof SourceUnavailableException source) {
                exchange.notifyFailureListener(new DiagnosticException(source.toDiagnostic(exchange.getGeneration())));
            }
            ValidationReport report =
                    rejection instanceof InvalidDocumentException invalid ? invalid.getReport() : null;
            sendError(rejection.getStatusCode().value(), rejection.getReason(), report, exchange);
            return;
        }
        failureReporter.reportFailure(failure, page, exchange);
        boolean hasListener = exchange.notifyFailureListener(failure);
        if (failure instanceof RenderUnavailableException) {
            exchange.sendDefaultError(HttpStatus.SERVICE_UNAVAILABLE.value(), null);
        } else if (hasListener) {
            exchange.sendDefaultError(HttpStatus.INTERNAL_SERVER_ERROR.value(), null);
        } else {
            sendError(HttpStatus.INTERNAL_SERVER_ERROR.value(), null, exchange);
        }
    }

    void sendError(int status, @Nullable String reason, PageExchange exchange) throws IOException {
        sendError(status, reason, null, exchange);
    }

    /** Sends the site's error page for {@code status}, or the default error page if the site's is missing or fails. */
    private void sendError(
            int status, @Nullable String reason, @Nullable ValidationReport report, PageExchange exchange)
            throws IOException {
        if (exchange.expectsProblemDetails()) {
            exchange.sendProblem(status, reason, report == null ? Map.of() : ProblemDetails.toExtensions(report));
            return;
        }
        RouteTarget.ToPage errorTarget =
                exchange.getGeneration().router().routes().findErrorTarget(status);
        if (errorTarget != null) {
            PageDefinition errorPage = errorTarget.page();
            try {
                PageArguments arguments = errorTarget
                        .resolveArguments(RequestValues.NONE)
                        .withValue("reason", new XdmAtomicValue(requireNonNullElse(reason, "")));
                RenderInput input = pipeline.prepareInput(exchange.createPageRequest(errorPage, arguments));
                RenderedPage rendered = pipeline.render(
                        report == null ? input : input.withValidationReport(report), exchange::abortWithTimeout);
                PageResponseWriter.createUncached(exchange, compression, rendered, status)
                        .send();
                return;
            } catch (ResponseStatusException e) {
                log.debug("Failed to render error page {} for status {}", errorPage.file(), status, e);
            } catch (RenderUnavailableException e) {
                failureReporter.reportFailure(e, errorTarget, exchange);
            } catch (RuntimeException e) {
                failureReporter.reportFailure(e, errorTarget, exchange);
                exchange.notifyFailureListener(e);
            }
        }
        exchange.sendDefaultError(status, report == null ? reason : DefaultErrorPage.formatReport(report));
    }
}
