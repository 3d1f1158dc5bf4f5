package dev.platen.web;

import dev.platen.concurrency.ConcurrencyLimiter;
import dev.platen.render.RenderInput;
import dev.platen.response.ResponseControl;
import dev.platen.site.PageRequest;
import dev.platen.uploads.StoredFile;
import dev.platen.uploads.StoredFileService;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Writes the response for a page that is the download of a stored file. */
@Component
@ConditionalOnWebApplication
final class StoredFileResponseWriter {

    /** A download occupies a request thread until the client has read it. */
    private static final int MAX_CONCURRENT_DOWNLOADS = 64;

    private final StoredFileService files;
    private final ConcurrencyLimiter downloadLimiter = new ConcurrencyLimiter(MAX_CONCURRENT_DOWNLOADS);

    StoredFileResponseWriter(StoredFileService files) {
        this.files = files;
    }

    void send(RenderInput input, PageExchange exchange) throws IOException {
        if (!downloadLimiter.tryAcquire()) {
            throw new ResponseStatusException(
                    HttpStatus.SERVICE_UNAVAILABLE, "Too many downloads are in progress. Retry.");
        }
        try {
            StoredFile file = files.getFile(input);
            try (InputStream content = files.openStream(file)) {
                if (exchange.tryStartResponse(HttpStatus.OK.value())) {
                    setHeaders(file, input.request(), exchange.getResponse());
                    if (!exchange.getRequest().getMethod().equals("HEAD")) {
                        copyContent(content, exchange.getResponse());
                    }
                }
            }
        } finally {
            downloadLimiter.release();
        }
    }

    private static void setHeaders(StoredFile file, PageRequest request, HttpServletResponse response) {
        new ResponseControl(request).buildDownloadHeaders(file.name()).forEach(response::setHeader);
        // These apply even if the page's headers make the file inline.
        response.addHeader("Content-Security-Policy", "sandbox");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setContentType(file.getSafeMediaType());
        response.setHeader(HttpHeaders.CACHE_CONTROL, "private, no-store");
        response.setContentLengthLong(file.size());
    }

    /** An {@link IOException} makes Tomcat close the connection, so the client sees that the file is incomplete. */
    private static void copyContent(InputStream content, HttpServletResponse response) throws IOException {
        response.flushBuffer();
        try {
            content.transferTo(response.getOutputStream());
        } catch (ResponseStatusException e) {
            throw new IOException("The database failed during a download", e);
        }
    }
}
