package dev.platen.proxy;

import dev.platen.render.PagePipeline;
import dev.platen.render.RenderedPage;
import dev.platen.site.PageRequest;
import dev.platen.sources.loader.UpstreamClient;
import dev.platen.xml.XmlStylesheetPiParser;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * The reverse proxy. It forwards a request to its route's upstream, renders an XML response to a navigation through
 * the {@link PagePipeline}, and streams any other. Its HTTP client, watchdog and engine start on first use. Thread-safe.
 */
@Component
@ConditionalOnWebApplication
public final class ProxyService implements AutoCloseable {

    /** The media types that a browser parses as XML. */
    private static final Pattern XML_MEDIA_TYPE =
            Pattern.compile("(?i)\\s*(?:text/xml|text/xsl|application/xml|[\\w.-]+/[\\w.+-]+\\+xml)\\s*(?:;.*)?");

    /** Partial content, a redirect, or a status without a body. */
    private static final Set<Integer> UNTRANSFORMED_STATUSES = Set.of(204, 205, 206, 301, 302, 303, 304, 307, 308);

    /** How far into a response its {@code xml-stylesheet} instruction may be. */
    private static final int MAX_PROLOG_BYTES = 256 * 1024;

    private static final Path TEMPORARY_DIRECTORY = Path.of(System.getProperty("java.io.tmpdir"));

    /** A rendered document. Its upstream's headers are already in the response. */
    public record TransformedResponse(RenderedPage page, int status) {}

    private final PagePipeline pipeline;
    private final ProxyProperties properties;
    private final MeterRegistry meters;
    private final Clock clock;
    private final UpstreamClient httpClient = new UpstreamClient();
    private final UpstreamWatchdog watchdog = new UpstreamWatchdog();
    private final Supplier<ResourceCache> resourceCache;
    private final Map<String, Upstream> upstreamsByOrigin = new ConcurrentHashMap<>();

    ProxyService(PagePipeline pipeline, ProxyProperties properties, MeterRegistry meters, Clock clock) {
        this.pipeline = pipeline;
        this.properties = properties;
        this.meters = meters;
        this.clock = clock;
        this.resourceCache = SingletonSupplier.of(() -> new ResourceCache(clock))::obtain;
    }

    /**
     * Forwards the authorized request of {@code client}.
     *
     * @return the page that the caller must send, or null if the upstream's response has been streamed
     * @throws UpstreamException if the upstream fails, which is logged; the response may be committed
     * @throws IOException if the client disconnects
     */
    public @Nullable TransformedResponse forwardRequest(ProxyRoute route, PageRequest page, ProxyClient client)
            throws IOException {
        HttpServletRequest servletRequest = client.getRequest();
        Upstream upstream = getUpstream(route.to());
        boolean navigation = client.isNavigation();
        String languagePrefix =
                page.localizedPath().prefixed() ? page.localizedPath().linkPrefix() : "";
        ProxyRequest request =
                new ProxyRequest(servletRequest, route, languagePrefix, navigation, upstream, httpClient, watchdog);
        String method = servletRequest.getMethod();
        boolean head = method.equals("HEAD");
        // The headers of a transformed response depend on the document.
        try (UpstreamExchange exchange = request.createExchange(navigation && head ? "GET" : method)) {
            if (servletRequest.getContentLengthLong() >= 0
                    || servletRequest.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
                exchange.setRequestBody(servletRequest.getInputStream(), servletRequest.getContentLengthLong());
            }
            exchange.sendRequest(httpClient);
            if (exchange.getStatus() >= HttpStatus.INTERNAL_SERVER_ERROR.value()) {
                upstream.recordError(method + " " + request.getUrl().path(), "the status is " + exchange.getStatus());
            }
            InputStream body = exchange.openBody();
            boolean xml = isXml(exchange);
            if (xml) {
                client.addNavigationVary();
            }
            if (xml && navigation && isDisplayed(exchange)) {
                ByteArrayOutputStream prolog = new ByteArrayOutputStream();
                boolean routeHasStylesheet = !route.page().stylesheets().isEmpty();
                String href = routeHasStylesheet ? null : findStylesheetHref(exchange, body, prolog);
                body = new SequenceInputStream(new ByteArrayInputStream(prolog.toByteArray()), body);
                if (routeHasStylesheet || href != null) {
                    return transformResponse(request, exchange, body, href, page, client);
                }
            }
            PassThroughWriter.writeResponse(
                    exchange, head ? InputStream.nullInputStream() : body, client.getResponse(), request.getMapping());
            return null;
        } catch (UpstreamException e) {
            upstream.recordError(method + " " + request.getUrl().path(), String.valueOf(e.getMessage()));
            throw e;
        }
    }

    /** Under {@code platen proxy} there are no other pages to keep request threads for. */
    private Upstream getUpstream(HttpUrl url) {
        int maxConcurrent = properties.url() == null ? properties.maxConcurrent() : Integer.MAX_VALUE;
        return upstreamsByOrigin.computeIfAbsent(
                url.origin(), unused -> new Upstream(url, maxConcurrent, meters, clock));
    }

    private static boolean isXml(UpstreamExchange exchange) {
        String mediaType = exchange.getHeader(HttpHeaders.CONTENT_TYPE);
        return mediaType != null && XML_MEDIA_TYPE.matcher(mediaType).matches();
    }

    private static boolean isDisplayed(UpstreamExchange exchange) {
        return !UNTRANSFORMED_STATUSES.contains(exchange.getStatus())
                && !StringUtils.startsWithIgnoreCase(exchange.getHeader(HttpHeaders.CONTENT_DISPOSITION), "attachment");
    }

    /** Reads {@code body} up to its root element, and copies the bytes that it consumes to {@code consumed}. */
    private static @Nullable String findStylesheetHref(
            UpstreamExchange exchange, InputStream body, ByteArrayOutputStream consumed) {
        InputStream recording = new BlockInputStream() {
            @Override
            public int read(byte[] buffer, int offset, int count) throws IOException {
                int readCount = consumed.size() < MAX_PROLOG_BYTES ? body.read(buffer, offset, count) : -1;
                consumed.write(buffer, offset, Math.max(readCount, 0));
                return readCount;
            }
        };
        try (InputStream decoded = exchange.decodeBody(recording)) {
            return XmlStylesheetPiParser.findHref(UpstreamFiles.createInputSource(decoded, exchange.getCharset()));
        } catch (IOException e) {
            throw exchange.translateFailure(e);
        }
    }

    private TransformedResponse transformResponse(
            ProxyRequest request,
            UpstreamExchange exchange,
            InputStream body,
            @Nullable String href,
            PageRequest page,
            ProxyClient client)
            throws IOException {
        try (BodySpool spool = new BodySpool(TEMPORARY_DIRECTORY)) {
            String uri = request.getUrl().toUri();
            BodySpool.Body bytes = exchange.spoolBody(body, spool);
            // The compilation of an embedded stylesheet is cached by the content of its document.
            UpstreamResource.Found document = href != null && href.startsWith("#")
                    ? UpstreamResource.Found.withContentVersion(uri, exchange.getCharset(), bytes)
                    : UpstreamResource.Found.withUniqueVersion(uri, exchange.getCharset(), bytes);
            exchange.close();
            ResourceFetcher fetcher = new ResourceFetcher(request, exchange, resourceCache.get(), spool);
            UpstreamFiles files =
                    new UpstreamFiles(document, fetcher, page.generation().files());
            RenderedPage rendered = new UpstreamRenderer(pipeline, page, files, client::abortWithTimeout)
                    .renderDocument(document.uri(), href);

            HttpServletResponse response = client.getResponse();
            ProxyHeaders.copyResponseHeaders(exchange, response, request.getMapping(), /* transformed= */ true);
            fetcher.getResourceCookies()
                    .forEach(setCookie -> ProxyHeaders.addSetCookie(setCookie, response, request.getMapping()));
            // On a first request, resources are fetched with the cookies that this response sets.
            if (hasCredentials(request) || response.containsHeader(HttpHeaders.SET_COOKIE)) {
                restrictToPrivateCaches(response);
            }
            return new TransformedResponse(
                    rendered,
                    exchange.getStatus() == HttpStatus.OK.value() ? rendered.getStatus() : exchange.getStatus());
        }
    }

    private static boolean hasCredentials(ProxyRequest request) {
        return request.getHeaders().stream()
                .map(Header::getName)
                .anyMatch(name ->
                        name.equalsIgnoreCase(HttpHeaders.COOKIE) || name.equalsIgnoreCase(HttpHeaders.AUTHORIZATION));
    }

    /** Even if the document is public, its stylesheet or a {@code document()} may be the user's own. */
    private static void restrictToPrivateCaches(HttpServletResponse response) {
        List<String> directives =
                ProxyHeaders.parseTokens(List.copyOf(response.getHeaders(HttpHeaders.CACHE_CONTROL))).stream()
                        .filter(directive -> !directive.matches("public|private.*|s-maxage.*"))
                        .sorted()
                        .toList();
        response.setHeader(
                HttpHeaders.CACHE_CONTROL,
                "private, " + (directives.isEmpty() ? "no-cache" : String.join(", ", directives)));
    }

    List<Upstream.Descriptor> describeUpstreams() {
        return upstreamsByOrigin.values().stream()
                .map(Upstream::describe)
                .sorted(Comparator.comparing(Upstream.Descriptor::origin))
                .toList();
    }

    @Override
    public void close() {
        watchdog.close();
        httpClient.close();
    }
}
