package dev.platen.web;

import dev.platen.forms.FormInputProvider;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderedPage;
import dev.platen.render.cache.PageCache;
import dev.platen.site.Generation;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.csv.CsvDownloadService;
import dev.platen.uploads.StoredFilePages;
import dev.platen.verification.RecentPages;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.stereotype.Component;

/** Responds to a request for a page: from the {@link PageCache} or the {@link PagePipeline}, or through its form or body. */
@Component
@ConditionalOnWebApplication
class PageResponder {

    private final PagePipeline pipeline;
    private final PageCache pageCache;
    private final FormRequestHandler formHandler;
    private final BodyRequestHandler bodyHandler;
    private final CsvResponseWriter csvWriter;
    private final StoredFileResponseWriter storedFileWriter;
    private final CompressionPolicy compression;
    private final RecentPages recentPages;

    PageResponder(
            PagePipeline pipeline,
            PageCache pageCache,
            FormRequestHandler formHandler,
            BodyRequestHandler bodyHandler,
            CsvResponseWriter csvWriter,
            StoredFileResponseWriter storedFileWriter,
            CompressionPolicy compression,
            RecentPages recentPages) {
        this.pipeline = pipeline;
        this.pageCache = pageCache;
        this.formHandler = formHandler;
        this.bodyHandler = bodyHandler;
        this.csvWriter = csvWriter;
        this.storedFileWriter = storedFileWriter;
        this.compression = compression;
        this.recentPages = recentPages;
    }

    void sendPage(RouteTarget.ToPage target, PageExchange exchange) throws IOException {
        PageDefinition page = target.page();
        if (page.body() != null) {
            exchange.defaultToProblemDetails();
        }
        if (!exchange.getSecurityContext().authorizePage(page, exchange.getLocalizedPath())) {
            return;
        }
        if (exchange.getRequest().getAttribute(PageInterceptor.ATTRIBUTE) instanceof PageInterceptor interceptor) {
            formHandler.intercept(interceptor, target, exchange);
        } else if (page.body() != null) {
            bodyHandler.handleRequest(target, page.body(), exchange);
        } else if (FormInputProvider.hasForms(exchange.getGeneration(), page)) {
            formHandler.handleRequest(target, exchange);
            if (exchange.isRead()) {
                recentPages.recordRequest(FormRequestHandler.createPageRequest(target, exchange));
            }
        } else if (exchange.isRead()) {
            servePage(page, target.resolveArguments(exchange::getParameterValues), exchange);
        } else {
            exchange.sendAllowedMethods(PageExchange.READ_METHODS);
        }
    }

    private void servePage(PageDefinition page, PageArguments arguments, PageExchange exchange) throws IOException {
        Generation generation = exchange.getGeneration();
        RenderInput input = pipeline.prepareInput(exchange.createPageRequest(page, arguments));
        if (CsvDownloadService.isDownload(generation, page)) {
            csvWriter.send(input.request(), exchange);
            return;
        }
        if (StoredFilePages.isDownload(generation, page)) {
            storedFileWriter.send(input, exchange);
            return;
        }
        RenderedPage rendered = pageCache.findPage(input);
        CacheStatus cacheStatus = CacheStatus.HIT;
        if (rendered == null) {
            rendered = pipeline.render(input, exchange::abortWithTimeout);
            cacheStatus = pageCache.putIfCacheable(input, rendered) ? CacheStatus.STORED : CacheStatus.MISS;
        }
        recentPages.recordRequest(input.request());
        if (!page.hasTemplate()) {
            rendered = TextResultWrapper.wrapForNavigation(rendered, exchange);
        }
        new PageResponseWriter(exchange, compression, rendered, rendered.getStatus(), page.maxAge(), cacheStatus)
                .send();
    }
}
