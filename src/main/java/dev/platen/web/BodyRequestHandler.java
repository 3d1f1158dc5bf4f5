package dev.platen.web;

import dev.platen.render.PagePipeline;
import dev.platen.render.RenderedPage;
import dev.platen.render.body.BodyDocument;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.BodyDefinition;
import dev.platen.site.routing.RouteTarget;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.stereotype.Component;

/** Handles requests for pages that have a {@code <body>}. They have no side effects, so they need no CSRF token. */
@Component
@ConditionalOnWebApplication
record BodyRequestHandler(RequestBodyReader bodyReader, PagePipeline pipeline, CompressionPolicy compression) {

    void handleRequest(RouteTarget.ToPage target, BodyDefinition definition, PageExchange exchange) throws IOException {
        if (!exchange.getRequest().getMethod().equals("POST")) {
            exchange.sendAllowedMethods("POST, OPTIONS");
            return;
        }
        PageRequest request = FormRequestHandler.createPageRequest(target, exchange);
        RenderedPage page;
        try (BodyDocument body = bodyReader.readDocument(exchange.getRequest(), definition.maxSize())) {
            page = pipeline.render(pipeline.prepareInput(request, body), exchange::abortWithTimeout);
        }
        PageResponseWriter.createUncached(exchange, compression, page, page.getStatus())
                .send();
    }
}
