package dev.platen.web.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import dev.platen.web.HostFilter;
import dev.platen.web.RenderFailureListener;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.web.filter.OncePerRequestFilter;

/** Appends the live reload script and the site's diagnostics to each HTML page. */
final class LiveReloadFilter extends OncePerRequestFilter {

    /** Starts with a dot, so that it cannot shadow a page. */
    private static final String BASE_PATH = "/.platen/";

    private final SiteDirectoryWatcher watcher;
    private final ProblemOverlay overlay;
    private final byte[] script;

    LiveReloadFilter(SiteDirectoryWatcher watcher, ProblemOverlay overlay) throws IOException {
        this.watcher = watcher;
        this.overlay = overlay;
        this.script = new ClassPathResource("dev/reload.js").getContentAsByteArray();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // Read before rendering, so that a save during the render still triggers a reload.
        String version = watcher.getVersion();
        switch (request.getServletPath()) {
            case BASE_PATH + "version" -> writeResponse("text/plain", version.getBytes(UTF_8), response);
            case BASE_PATH + "reload.js" -> writeResponse("text/javascript", script, response);
            default -> servePage(request, response, chain, version);
        }
    }

    private static void writeResponse(String mediaType, byte[] body, HttpServletResponse response) throws IOException {
        response.setContentType(mediaType);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        response.getOutputStream().write(body);
    }

    private void servePage(HttpServletRequest request, HttpServletResponse response, FilterChain chain, String version)
            throws ServletException, IOException {
        AtomicReference<@Nullable String> failureOverlay = new AtomicReference<>();
        RenderFailureListener failureListener =
                (cause, generation) -> failureOverlay.set(overlay.renderFailure(cause, generation));
        request.setAttribute(RenderFailureListener.ATTRIBUTE, failureListener);
        AppendableResponseWrapper page = new AppendableResponseWrapper(response);
        chain.doFilter(new UnconditionalRequest(request), page);

        // A fragment fetched by a script is inserted into a page that already has the script and overlay.
        if (page.isCompleteHtml() && !"empty".equals(request.getHeader("Sec-Fetch-Dest"))) {
            String diagnostics = requireNonNullElseGet(failureOverlay.get(), overlay::renderSiteErrors);
            String host = request.getHeader(HttpHeaders.HOST);
            boolean isLocalHost = host != null && HostFilter.isLocalHost(host);
            page.append((isLocalHost || diagnostics.isEmpty() ? diagnostics : overlay.renderRedactedNotice())
                    + "<script src=\"" + request.getServletContext().getContextPath() + BASE_PATH
                    + "reload.js?version=" + version + (request.getMethod().equals("POST") ? "&amp;posted" : "")
                    + "\"></script>\n");
        }
    }

    /** Hides the conditional and encoding headers, since nothing can be appended to a 304 or a compressed body. */
    private static final class UnconditionalRequest extends HttpServletRequestWrapper {

        private static final Pattern HIDDEN_HEADERS =
                Pattern.compile("(?i)Accept-Encoding|If-None-Match|If-Modified-Since");

        UnconditionalRequest(HttpServletRequest request) {
            super(request);
        }

        @Override
        public @Nullable String getHeader(String name) {
            return HIDDEN_HEADERS.matcher(name).matches() ? null : super.getHeader(name);
        }

        @Override
        public Enumeration<String> getHeaders(String name) {
            return HIDDEN_HEADERS.matcher(name).matches() ? Collections.emptyEnumeration() : super.getHeaders(name);
        }

        @Override
        public long getDateHeader(String name) {
            return HIDDEN_HEADERS.matcher(name).matches() ? -1 : super.getDateHeader(name);
        }
    }
}
