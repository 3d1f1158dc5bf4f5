package dev.platen.web;

import dev.platen.forms.FormInputProvider;
import dev.platen.forms.FormSubmissionService;
import dev.platen.forms.SubmissionResult;
import dev.platen.forms.input.FormBody;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderedPage;
import dev.platen.site.PageRequest;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.routing.RouteTarget;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Handles requests for pages that have forms. Such a page contains CSRF tokens, so it bypasses the page cache. */
@Component
@ConditionalOnWebApplication
record FormRequestHandler(
        FormSubmissionService submissionService,
        MultipartFormReader multipartReader,
        PagePipeline pipeline,
        CompressionPolicy compression) {

    void handleRequest(RouteTarget.ToPage target, PageExchange exchange) throws IOException {
        if (exchange.isRead()) {
            renderForm(createPageRequest(target, exchange), null, exchange);
        } else if (exchange.getRequest().getMethod().equals("POST")) {
            handlePost(target, exchange);
        } else {
            exchange.sendAllowedMethods("GET, HEAD, POST, OPTIONS");
        }
    }

    private void handlePost(RouteTarget.ToPage target, PageExchange exchange) throws IOException {
        // Every response contains new tokens, so no earlier ETag is current.
        Preconditions.checkIfMatch(exchange.getRequest(), null);
        HttpServletRequest servletRequest = exchange.getRequest();
        long maxFileBytes = FormSubmissionService.computeMaxFileBytes(exchange.getGeneration(), target.page());
        boolean multipart = maxFileBytes > 0 && MultipartFormReader.isMultipart(servletRequest);
        PageRequest request;
        SubmissionResult result;
        try (FormBody body = multipart
                ? submissionService.createEmptyBody()
                : submissionService.readBody(
                        servletRequest, exchange.getLocalizedPath().language())) {
            if (multipart) {
                multipartReader.readInto(body, servletRequest, maxFileBytes);
            }
            FormSubmissionService.addIdempotencyKey(servletRequest, body);
            request = createPageRequest(target, exchange);
            result = submissionService.submit(request, body, exchange.getSecurityContext(), getActionUrl(exchange));
        }
        if (result instanceof SubmissionResult.Accepted accepted) {
            exchange.sendAccepted(accepted.location());
        } else if (result instanceof SubmissionResult.Rejected rejected) {
            if (exchange.expectsJson()) {
                String detail = rejected.messages().get(0).message();
                exchange.sendProblem(rejected.status(), detail, Map.of("errors", rejected.messages()));
            } else {
                renderForm(request, rejected, exchange);
            }
        }
    }

    private void renderForm(PageRequest request, SubmissionResult.@Nullable Rejected rejected, PageExchange exchange)
            throws IOException {
        RenderInput input = createFormPipeline(rejected, exchange).prepareInput(request);
        RenderedPage page = pipeline.render(input, exchange::abortWithTimeout);
        int status = rejected == null || page.getStatus() >= HttpStatus.BAD_REQUEST.value()
                ? page.getStatus()
                : rejected.status();
        PageResponseWriter.createUncached(exchange, compression, page, status).send();
    }

    /** Passes the page to {@code interceptor}, with the client's forms if it has any. */
    void intercept(PageInterceptor interceptor, RouteTarget.ToPage target, PageExchange exchange) throws IOException {
        boolean hasForms = FormInputProvider.hasForms(exchange.getGeneration(), target.page());
        interceptor.interceptPage(
                hasForms ? createFormPipeline(null, exchange) : pipeline,
                createPageRequest(target, exchange),
                exchange.getResponse());
    }

    private PagePipeline createFormPipeline(SubmissionResult.@Nullable Rejected rejected, PageExchange exchange) {
        return pipeline.withInputProvider(FormInputProvider.forClient(
                getActionUrl(exchange), exchange.getSecurityContext().getCsrfToken(), rejected));
    }

    static PageRequest createPageRequest(RouteTarget.ToPage target, PageExchange exchange) {
        return exchange.createPageRequest(target.page(), target.resolveArguments(exchange::getParameterValues));
    }

    /** The page's URL with its query, which contains the page's parameters and the return URL of a sign-in. */
    private static String getActionUrl(PageExchange exchange) {
        LocalizedPath localizedPath = exchange.getLocalizedPath();
        String query = exchange.getRequest().getQueryString();
        return localizedPath.createLink(localizedPath.path()) + (query == null ? "" : "?" + query);
    }
}
