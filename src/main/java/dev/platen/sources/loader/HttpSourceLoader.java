package dev.platen.sources.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.LoadException;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.xml.saxon.NamePoolLimiter;
import dev.platen.xml.saxon.NamespaceRegistry;
import dev.platen.xml.saxon.TreeWriter;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.xml.sax.InputSource;

/**
 * {@code <http>}: XML or JSON from an upstream service. Error messages never include those of the HTTP client or the
 * parsers, which may quote the URL or the response.
 *
 * @param format null to select it by the response's media type
 * @param pages null to reject a paginated response
 */
public record HttpSourceLoader(
        HttpRequestTemplate requestTemplate,
        @Nullable Format format,
        @Nullable Pages pages,
        Duration timeout,
        UpstreamBackoff backoff,
        NotFoundPolicy notFound,
        SourceLoaderContext context)
        implements SourceLoader {

    private static final int MAX_PAGE_COUNT = 1000;
    private static final Pattern DOCUMENT_NAMESPACE_LIMIT_MESSAGE =
            Pattern.compile("the document declares more than the limit of \\d+ namespace URIs");

    enum Format {
        XML,
        JSON
    }

    /** Which pages of a {@code Link: rel=next} series to load. */
    enum Pages {
        FIRST,
        ALL
    }

    public static HttpSourceLoader read(DefinitionElement http, Duration timeout, SourceLoaderContext context) {
        return new HttpSourceLoader(
                new HttpRequestTemplate(http, context),
                http.getEnum("format", Format.class),
                http.getEnum("pages", Pages.class),
                timeout,
                new UpstreamBackoff(context.clock()),
                new NotFoundPolicy(context.clock()),
                context);
    }

    @Override
    public String getKind() {
        return "http";
    }

    @Override
    public List<String> getParameterNames() {
        return requestTemplate.getParameterNames();
    }

    @Override
    public SourceValue load(SourceKey key, @Nullable SourceValue previous) {
        URI url = requestTemplate.buildUrl(key);
        if (url == null) {
            return SourceValue.createEmpty(context.engine());
        }
        backoff.requireNotSuspended();
        HttpFetcher fetcher = new HttpFetcher(context.http(), requestTemplate.getHeaders(), timeout, context.limits());
        UpstreamResponse response = fetcher.fetchResponse(url);
        if (!getParameterNames().isEmpty() && notFound.isResourceAbsent(response, previous)) {
            return SourceValue.createEmpty(context.engine());
        }
        if (pages == Pages.ALL) {
            return SourceValue.of(loadAllPages(response, fetcher), true);
        }
        XdmNode document = readDocument(response);
        if (pages == null && response.findNextLink() != null) {
            throw new LoadException("the upstream's response is one page of several (Link: rel=next); set"
                    + " pages=\"all\" on <http> to load every page, or pages=\"first\" to load only this one");
        }
        return SourceValue.of(document, true);
    }

    private XdmNode loadAllPages(UpstreamResponse firstPage, HttpFetcher fetcher) {
        TreeWriter tree = context.engine().createTreeWriter().startElement("pages");
        Set<URI> visitedUrls = new HashSet<>(Set.of(firstPage.url()));
        UpstreamResponse page = firstPage;
        while (true) {
            tree.copyNode(readDocument(page).getOutermostElement());
            URI nextUrl = resolveNextUrl(page);
            if (nextUrl == null) {
                return tree.endElement().finish();
            }
            if (!visitedUrls.add(nextUrl)) {
                throw new LoadException("the upstream's Link: rel=next headers form a cycle");
            }
            if (visitedUrls.size() > MAX_PAGE_COUNT) {
                throw new LoadException("the upstream's response has more than " + MAX_PAGE_COUNT + " pages");
            }
            page = fetcher.fetchResponse(nextUrl);
        }
    }

    private static @Nullable URI resolveNextUrl(UpstreamResponse page) {
        String link = page.findNextLink();
        if (link == null) {
            return null;
        }
        try {
            URI nextUrl = HttpUrls.resolveReference(page.url(), link);
            if (!HttpUrls.isSameOrigin(page.url(), nextUrl)) {
                throw new LoadException("the upstream's Link: rel=next names another origin, and is not followed");
            }
            return nextUrl;
        } catch (IllegalArgumentException e) {
            throw new LoadException("the upstream's Link: rel=next is not a valid URL");
        }
    }

    private XdmNode readDocument(UpstreamResponse response) {
        int status = response.status();
        String diagnostic = describeStatusProblem(status);
        if (diagnostic != null) {
            Duration retryAfter = response.getRetryAfter(context.clock().instant());
            if (status == HttpStatus.TOO_MANY_REQUESTS.value() || status == HttpStatus.SERVICE_UNAVAILABLE.value()) {
                backoff.suspendRequests(retryAfter);
            }
            throw new LoadException("the upstream returned " + status + diagnostic, retryAfter);
        }
        if (response.body().length == 0) {
            throw new LoadException("the upstream's response is empty");
        }
        return parse(response);
    }

    /** Returns the suffix of the error message; null if a response with {@code status} contains the requested data. */
    private @Nullable String describeStatusProblem(int status) {
        if (status == HttpStatus.ACCEPTED.value()) {
            return "; the data is not ready yet";
        }
        if (status == HttpStatus.PARTIAL_CONTENT.value()
                && !requestTemplate.getHeaders().containsKey(HttpHeaders.RANGE)) {
            return "; the content is partial, and the source sends no Range header";
        }
        return switch (status / 100) {
            case 2 -> null;
            case 3 -> "; a redirect is followed only within the same scheme, host and port, so set url to its target";
            default -> "";
        };
    }

    private XdmNode parse(UpstreamResponse response) {
        String type = response.getMediaType();
        if (format == null && type.equals(MediaType.TEXT_HTML_VALUE)) {
            throw createHtmlPageException();
        }
        boolean json = format == null
                ? type.endsWith("json")
                        || (!type.endsWith("xml") && response.url().getPath().endsWith(".json"))
                : format == Format.JSON;
        try {
            return json
                    ? context.json().convertBytes(response.body(), requireNonNullElse(response.getBomCharset(), UTF_8))
                    : HeapGuard.runTask("response", () -> parseXml(response));
        } catch (HeapExhaustedException e) {
            throw new LoadException("the upstream's response cannot be parsed: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw new LoadException("the upstream's response is not valid JSON");
        } catch (DiagnosticException e) {
            Diagnostic diagnostic = e.getDiagnostics().get(0);
            if (isLimitMessage(diagnostic.message())) {
                throw new LoadException(diagnostic.message());
            }
            throw new LoadException("the upstream's response is not well-formed XML within the limits, at line "
                    + diagnostic.line() + ", column " + diagnostic.column());
        }
    }

    /** Whether {@code message} reports a name or namespace limit. These messages never quote the response. */
    private static boolean isLimitMessage(String message) {
        return message.equals(NamePoolLimiter.LIMIT_MESSAGE)
                || message.equals(NamespaceRegistry.LIMIT_MESSAGE)
                || DOCUMENT_NAMESPACE_LIMIT_MESSAGE.matcher(message).matches();
    }

    private XdmNode parseXml(UpstreamResponse response) {
        InputSource input = new InputSource(new ByteArrayInputStream(response.body()));
        Charset charset = response.getHeaderCharset();
        if (charset != null && response.getBomCharset() == null) {
            input.setEncoding(charset.name());
        }
        XdmNode document = context.engine().parse(input, "response");
        if (document.getOutermostElement().getNodeName().getLocalName().equalsIgnoreCase("html")) {
            throw createHtmlPageException();
        }
        return document;
    }

    private static LoadException createHtmlPageException() {
        return new LoadException("the upstream returned an HTML page instead of XML or JSON");
    }
}
