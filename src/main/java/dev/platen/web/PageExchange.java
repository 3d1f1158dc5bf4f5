package dev.platen.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.accounts.RequestSecurityContext;
import dev.platen.forms.input.FormBody;
import dev.platen.proxy.ProxyClient;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTarget;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/**
 * One HTTP request and its response. At most one response is written: only {@link #abortWithTimeout} is called from
 * another thread, and the monitor decides whether that thread or the request thread responds.
 */
final class PageExchange implements ProxyClient {

    private static final Logger log = LoggerFactory.getLogger(PageExchange.class);

    static final String READ_METHODS = "GET, HEAD, OPTIONS";

    private final QueryParameterRequest request;
    private final HttpServletResponse response;
    private final Generation generation;
    private final RequestSecurityContext securityContext;
    private @Nullable LocalizedPath localizedPath;

    private volatile boolean defaultsToProblemDetails;

    @GuardedBy("this")
    private boolean responded;

    PageExchange(
            QueryParameterRequest request,
            HttpServletResponse response,
            Generation generation,
            RequestSecurityContext securityContext) {
        this.request = request;
        this.response = response;
        this.generation = generation;
        this.securityContext = securityContext;
        response.setHeader("X-Content-Type-Options", "nosniff");
    }

    @Override
    public HttpServletRequest getRequest() {
        return request;
    }

    @Override
    public HttpServletResponse getResponse() {
        return response;
    }

    Generation getGeneration() {
        return generation;
    }

    RequestSecurityContext getSecurityContext() {
        return securityContext;
    }

    LocalizedPath getLocalizedPath() {
        if (localizedPath == null) {
            // The configured context path, because the request's variant of it would be echoed in every link.
            localizedPath = generation.parsePath(
                    request.getServletContext().getContextPath(),
                    request.getRequestURI().substring(request.getContextPath().length()),
                    String.join(",", Collections.list(request.getHeaders(HttpHeaders.ACCEPT_LANGUAGE))));
        }
        return localizedPath;
    }

    /** A document of {@code public/} is the same for every user, so its request loads no session. */
    PageRequest createPageRequest(PageDefinition page, PageArguments arguments) {
        SiteUser user = page.hasTemplate() ? securityContext.getUser() : SiteUser.ANONYMOUS;
        return new PageRequest(generation, page, getLocalizedPath(), arguments, user, getAuthority());
    }

    /** Implements {@link RequestValues} for the query. */
    Stream<String> getParameterValues(String name) {
        return request.streamEncodedValues(name).map(value -> decodeParameter(name, value));
    }

    private static String decodeParameter(String name, String encodedValue) {
        try {
            return QueryParameterRequest.decodeValue(name, encodedValue);
        } catch (IllegalStateException malformed) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST, "The parameter \"" + name + "\" is badly encoded.", malformed);
        }
    }

    boolean isRead() {
        return request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
    }

    /** Returns whether the request is a browser navigation, and adds the headers that decide it to {@code Vary}. */
    boolean negotiateNavigation() {
        addNavigationVary();
        return isNavigation();
    }

    String getAuthority() {
        return request.getServerName() + ":" + request.getServerPort();
    }

    @Override
    public void addNavigationVary() {
        response.addHeader(HttpHeaders.VARY, "Accept, Sec-Fetch-Mode, Upgrade-Insecure-Requests");
    }

    @Override
    public boolean isNavigation() {
        return getHeader(HttpHeaders.ACCEPT).contains("text/html")
                && (getHeader("Sec-Fetch-Mode").equals("navigate")
                        || !getHeader("Upgrade-Insecure-Requests").isEmpty());
    }

    /** Appends the request's query string, unless the redirect location has one. */
    void sendRedirect(RouteTarget.Redirect redirect) {
        response.setStatus(redirect.status());
        response.setHeader(HttpHeaders.LOCATION, redirect.createLocation(request.getQueryString()));
    }

    /** Whether this is a write request from a JSON client, which gets JSON for both success and failure. */
    boolean expectsJson() {
        return !isRead()
                && (FormBody.isJson(request.getContentType()) || FormBody.isJson(getHeader(HttpHeaders.ACCEPT)));
    }

    /** Makes every client that does not accept HTML get its errors as problem details. */
    void defaultToProblemDetails() {
        defaultsToProblemDetails = true;
    }

    boolean expectsProblemDetails() {
        return expectsJson()
                || ProblemDetails.isPreferredBy(request)
                || (defaultsToProblemDetails && !ProblemDetails.acceptsHtml(request));
    }

    /** Responds to an accepted submission: 303 for a browser, or the location as JSON for a JSON client. */
    void sendAccepted(String location) throws IOException {
        response.setHeader(HttpHeaders.LOCATION, location);
        if (expectsJson()) {
            sendJson(HttpStatus.OK.value(), MediaType.APPLICATION_JSON_VALUE, Map.of("location", location));
        } else {
            response.setStatus(HttpStatus.SEE_OTHER.value());
        }
    }

    /** Sends RFC 9457 problem details, with {@code extensions} as additional members. */
    void sendProblem(int status, @Nullable String detail, Map<String, ?> extensions) throws IOException {
        sendJson(
                status,
                MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                ProblemDetails.createMembers(status, detail, extensions));
    }

    private void sendJson(int status, String mediaType, Object body) throws IOException {
        if (tryStartResponse(status)) {
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            writeBody(mediaType, JsonMapper.shared().writeValueAsBytes(body));
        }
    }

    /**
     * Sets the {@code Allow} header.
     *
     * @throws ResponseStatusException 405, unless the request method is OPTIONS
     */
    void sendAllowedMethods(String methods) {
        response.setHeader(HttpHeaders.ALLOW, methods);
        if (!request.getMethod().equals("OPTIONS")) {
            throw new ResponseStatusException(HttpStatus.METHOD_NOT_ALLOWED);
        }
    }

    /** Passes {@code failure} to the request's {@link RenderFailureListener}. Returns false if there is none. */
    @CanIgnoreReturnValue
    boolean notifyFailureListener(Throwable failure) {
        if (request.getAttribute(RenderFailureListener.ATTRIBUTE) instanceof RenderFailureListener listener) {
            listener.onFailure(failure, generation);
            return true;
        }
        return false;
    }

    /** Sends the {@link DefaultErrorPage} or problem details. Neither needs a renderer. */
    void sendDefaultError(int status, @Nullable String reason) throws IOException {
        if (expectsProblemDetails()) {
            sendProblem(status, reason, Map.of());
        } else if (tryStartResponse(status)) {
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            writeBody(
                    "text/html;charset=UTF-8",
                    DefaultErrorPage.renderHtml(
                                    request, generation.staticDirectory() ? null : localizedPath, status, reason)
                            .getBytes(UTF_8));
        }
    }

    /** Sends 503 from another thread while the request thread is stuck in rendering {@code page}. */
    @Override
    public synchronized void abortWithTimeout(PageDefinition page) {
        log.error(
                "{} exceeded platen.render.timeout in one step of XPath, validation or PDF layout, and cannot be cancelled",
                page.file());
        if (responded) {
            return;
        }
        try {
            response.setHeader(HttpHeaders.CONNECTION, "close");
            sendDefaultError(HttpStatus.SERVICE_UNAVAILABLE.value(), null);
            response.flushBuffer();
        } catch (IOException e) {
            log.debug("The client disconnected before the 503 response", e);
        }
    }

    /** Claims the response and sets {@code status}. Returns false if it is already claimed or committed. */
    synchronized boolean tryStartResponse(int status) {
        if (responded || response.isCommitted()) {
            return false;
        }
        responded = true;
        response.setStatus(status);
        if (status == HttpStatus.SERVICE_UNAVAILABLE.value()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        return true;
    }

    /** Tomcat omits the body from a response to HEAD. */
    void writeBody(String mediaType, byte[] body) throws IOException {
        response.setContentType(mediaType);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    /** Returns the header's value, or an empty string if it is absent. */
    String getHeader(String name) {
        return requireNonNullElse(request.getHeader(name), "");
    }

    /** For the log: the method and the encoded path, without the query, which may contain private data. */
    @Override
    public String toString() {
        return request.getMethod() + " " + request.getRequestURI();
    }
}
