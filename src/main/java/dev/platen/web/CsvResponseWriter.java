package dev.platen.web;

import dev.platen.response.ResponseControl;
import dev.platen.site.ClientOrigin;
import dev.platen.site.PageRequest;
import dev.platen.sources.csv.CsvDownloadService;
import dev.platen.sources.csv.CsvTempFile;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Writes the response for a page that is a CSV download. */
@Component
@ConditionalOnWebApplication
record CsvResponseWriter(CsvDownloadService downloadService) {

    void send(PageRequest request, PageExchange exchange) throws IOException {
        try (CsvTempFile file = downloadService.createFile(request, ClientOrigin.formatOrigin(exchange.getRequest()))) {
            HttpServletResponse response = exchange.getResponse();
            response.setContentType(CsvTempFile.MEDIA_TYPE);
            response.setContentLengthLong(file.getSize());
            response.setHeader(
                    "Platen-Generation", Long.toString(request.generation().number()));
            response.setHeader(HttpHeaders.CACHE_CONTROL, "private, no-store");
            response.setHeader(
                    HttpHeaders.CONTENT_LANGUAGE, request.localizedPath().language());
            new ResponseControl(request)
                    .buildDownloadHeaders(file.getFilename())
                    .forEach(response::setHeader);
            file.copyTo(response.getOutputStream());
        }
    }
}
