package dev.platen.web;

import dev.platen.accounts.AccountPolicy;
import dev.platen.diagnostics.RateLimitedLogger;
import dev.platen.render.RenderedPage;
import dev.platen.site.Generation;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.http.ETag;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/** Writes a rendered page: caching headers, conditional requests and compression. */
record PageResponseWriter(
        PageExchange exchange,
        CompressionPolicy compression,
        RenderedPage page,
        int status,
        @Nullable Duration maxAge,
        CacheStatus cacheStatus) {

    private static final RateLimitedLogger MEMORY_LIMIT_LOGGER =
            new RateLimitedLogger(LoggerFactory.getLogger(PageResponseWriter.class));

    /** A redirect of {@code page} takes precedence over {@code status}. */
    static PageResponseWriter createUncached(
            PageExchange exchange, CompressionPolicy compression, RenderedPage page, int status) {
        return new PageResponseWriter(
                exchange,
                compression,
                page,
                page.getRedirectLocation() == null ? status : page.getStatus(),
                null,
                CacheStatus.MISS);
    }

    void send() throws IOException {
        if (isSuccessful() && exchange.isRead()) {
            Preconditions.checkIfMatch(exchange.getRequest(), getOpaqueTag());
        }
        if (isNotModified()) {
            if (exchange.tryStartResponse(HttpStatus.NOT_MODIFIED.value())) {
                setResponseHeaders();
            }
        } else if (exchange.getRequest().getMethod().equals("HEAD")) {
            sendBytes();
        } else if (InFlightResponseLimiter.IN_HEAP.tryAcquire(page.getBody())) {
            try {
                sendBytes();
            } finally {
                InFlightResponseLimiter.IN_HEAP.release(page.getBody());
            }
        } else {
            MEMORY_LIMIT_LOGGER.logWarning(
                    exchange + " got 503: in-flight response bodies exceed their limit of 12.5% of the heap.");
            exchange.sendDefaultError(HttpStatus.SERVICE_UNAVAILABLE.value(), null);
        }
    }

    private boolean isSuccessful() {
        return status == HttpStatus.OK.value();
    }

    private boolean isNotModified() {
        return isSuccessful()
                && exchange.isRead()
                && Preconditions.isNotModified(exchange.getRequest(), getOpaqueTag());
    }

    private String getOpaqueTag() {
        return ETag.create(page.getEtag()).tag();
    }

    private void sendBytes() throws IOException {
        // Compress first: it can run out of memory, and a claimed response can no longer become a 500.
        byte[] body = page.getBody();
        boolean compressed = isCompressed();
        if (compressed) {
            body = cacheStatus == CacheStatus.HIT ? page.getGzippedBody() : page.gzipFast();
        }
        if (exchange.tryStartResponse(status)) {
            setResponseHeaders();
            if (compressed) {
                exchange.getResponse().setHeader(HttpHeaders.CONTENT_ENCODING, "gzip");
            }
            exchange.writeBody(page.getMediaType(), body);
        }
    }

    private boolean isCompressible() {
        return compression.isCompressible(page.getMediaType(), page.getBody().length);
    }

    private boolean isCompressed() {
        return isCompressible() && compression.acceptsGzip(exchange.getRequest());
    }

    private void setResponseHeaders() {
        HttpServletResponse response = exchange.getResponse();
        Generation generation = exchange.getGeneration();
        boolean negotiated = generation.settings().languages().isMultilingual()
                && !exchange.getLocalizedPath().prefixed();
        response.setHeader("Platen-Generation", Long.toString(generation.number()));
        response.setHeader("Cache-Status", cacheStatus.getHeaderValue());
        List<String> varyHeaders = new ArrayList<>();
        if (isCompressible()) {
            varyHeaders.add(HttpHeaders.ACCEPT_ENCODING);
        }
        if (negotiated) {
            varyHeaders.add(HttpHeaders.ACCEPT_LANGUAGE);
        }
        if (!varyHeaders.isEmpty()) {
            response.addHeader(HttpHeaders.VARY, String.join(", ", varyHeaders));
        }
        setCacheControl(response);
        if (exchange.getSecurityContext().isPersonal() && !response.containsHeader("X-Frame-Options")) {
            // Prevents clickjacking.
            response.setHeader("X-Frame-Options", "SAMEORIGIN");
        }
        if (!generation.staticDirectory() && !response.containsHeader(HttpHeaders.CONTENT_LANGUAGE)) {
            response.setHeader(
                    HttpHeaders.CONTENT_LANGUAGE, exchange.getLocalizedPath().language());
        }
        if (isSuccessful()) {
            // The compressed bytes depend on the compression level, so their ETag is weak.
            response.setHeader(HttpHeaders.ETAG, new ETag(getOpaqueTag(), isCompressed()).formattedTag());
        }
        page.getHeaders().forEach(response::setHeader);
    }

    private void setCacheControl(HttpServletResponse response) {
        if (exchange.getSecurityContext().isPersonal()) {
            response.setHeader(HttpHeaders.CACHE_CONTROL, "private, no-store");
        } else if (response.containsHeader(HttpHeaders.CACHE_CONTROL)) {
            return; // An upstream's policy applies to its transformed document.
        } else if (maxAge == null || !isSuccessful()) {
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-cache");
        } else {
            response.setHeader(HttpHeaders.CACHE_CONTROL, "max-age=" + maxAge.toSeconds());
            if (AccountPolicy.of(exchange.getGeneration()).hasSessions()) {
                response.addHeader(HttpHeaders.VARY, HttpHeaders.COOKIE);
            }
            if (AccountPolicy.of(exchange.getGeneration()).enabled()) {
                response.addHeader(HttpHeaders.VARY, HttpHeaders.AUTHORIZATION);
            }
        }
    }
}
