package dev.platen.web.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.inspection.InspectionReport;
import dev.platen.render.PagePipeline;
import dev.platen.site.PageRequest;
import dev.platen.sources.csv.CsvDownloadService;
import dev.platen.uploads.StoredFilePages;
import dev.platen.web.HostFilter;
import dev.platen.web.PageInterceptor;
import dev.platen.xml.saxon.Inspection;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.server.ResponseStatusException;

/** Serves the {@link InspectorPage} instead of a page whose query has {@code _inspect}. */
@Component
@ConditionalOnWebApplication
@ConditionalOnBooleanProperty("platen.dev")
class InspectorFilter extends OncePerRequestFilter {

    private static final Pattern INSPECT_PARAMETER = Pattern.compile("(?:^|&)_inspect(?:[=&]|$)");

    /** Replaces the site's policy. The script is dev mode's live reload. */
    private static final String CONTENT_SECURITY_POLICY = "default-src 'none'; style-src 'unsafe-inline';"
            + " script-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'";

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getMethod().equals("GET")
                || request.getQueryString() == null
                || !INSPECT_PARAMETER.matcher(request.getQueryString()).find();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        PageInterceptor interceptor = (pipeline, pageRequest, pageResponse) -> {
            requireLocalClient(request);
            rejectDownload(pageRequest);
            sendInspector(pipeline, pageRequest, pageResponse);
        };
        request.setAttribute(PageInterceptor.ATTRIBUTE, interceptor);
        chain.doFilter(request, response);
    }

    /** Another website could read the inputs through DNS rebinding, or through a {@code <cors>} rule of the site. */
    private static void requireLocalClient(HttpServletRequest request) {
        String host = request.getHeader(HttpHeaders.HOST);
        if (host == null || !HostFilter.isLocalHost(host) || request.getHeader(HttpHeaders.ORIGIN) != null) {
            throw new ResponseStatusException(
                    HttpStatus.FORBIDDEN,
                    "To use _inspect, open this server as localhost or by its IP address, from no other origin.");
        }
    }

    private static void rejectDownload(PageRequest request) {
        if (CsvDownloadService.isDownload(request.generation(), request.page())
                || StoredFilePages.isDownload(request.generation(), request.page())) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST, "This page is a download, so it has no inputs, steps or profile.");
        }
    }

    private static void sendInspector(PagePipeline pipeline, PageRequest request, HttpServletResponse response)
            throws IOException {
        InspectionReport report = InspectionReport.record(
                request.generation(),
                Inspection.Level.PROFILE,
                inspection -> pipeline.render(pipeline.prepareInput(request).withInspection(inspection), page -> {}));
        response.setContentType("text/html;charset=UTF-8");
        response.setHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
        response.getOutputStream()
                .write(new InspectorPage(report, request).renderHtml().getBytes(UTF_8));
    }
}
