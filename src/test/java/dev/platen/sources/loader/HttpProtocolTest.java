package dev.platen.sources.loader;

import static dev.platen.testing.MockUpstream.redirectTo;
import static dev.platen.testing.MockUpstream.respondWith;
import static dev.platen.testing.MockUpstream.respondWithXml;
import static dev.platen.testing.MockUpstream.withHeader;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpHandler;
import dev.platen.cache.LoadException;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.sources.SiteSources;
import dev.platen.sources.SourceSite;
import dev.platen.testing.FakeClock;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.client5.http.impl.InMemoryDnsResolver;
import org.apache.hc.client5.http.utils.DateUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How HTTP sources treat statuses, headers and encodings, against a server on loopback. */
class HttpProtocolTest {

    private static final FakeClock clock = new FakeClock("2030-01-01T00:00:00Z");

    @AutoClose
    static final MockUpstream upstream = new MockUpstream();

    @AutoClose
    static final TestSite site = new SourceSite()
            .addSource("plain", "ttl='0'", "<http url='http://${HOST}/data'><header name='Api-Key' value='k'/></http>")
            .addSource("first", "ttl='0'", "<http url='http://${HOST}/data' pages='first'/>")
            .addSource("all", "ttl='0' timeout='2m'", "<http url='http://${HOST}/data' pages='all'/>")
            .addSource("range", "ttl='0'", "<http url='http://${HOST}/data'><header name='range' value='0-9'/></http>")
            .addSource("job", "ttl='1d'", "<http url='http://${HOST}/job'/>")
            .addSource("query", "ttl='0'", "<http url='http://${HOST}/café?a={a}&amp;b={b}'/>")
            .addPage("query", "<param name='a'/><param name='b'/><data source='query'/>")
            .addSource("literal", "ttl='0'", "<http url='http://${HOST}/data?empty=&amp;a=x{a}&amp;b={a}'/>")
            .addPage("literal", "<param name='a'/><data source='literal'/>")
            .addSource("underscore", "", "<http url='http://me:p%40ss@my_service.test:${PORT}/data'/>")
            .addPage("underscore", "<data source='plain' name='underscore'/>")
            .build();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site.getRoot(),
            clock,
            "HOST=" + upstream.getHost(),
            "PORT=" + upstream.getHost().replaceFirst(".*:", ""),
            "platen.sources.max-size=200KB");

    @BeforeEach
    void clearRequests() {
        upstream.clearRequests();
    }

    private static HttpSourceLoader getLoader(String sourceName) {
        return (HttpSourceLoader)
                SiteSources.of(platen.getBean(ArmedGenerationHolder.class).getGeneration())
                        .byName()
                        .get(sourceName)
                        .loader();
    }

    private static void assertLoadFails(String sourceName, String expectedMessage) {
        assertThatThrownBy(() -> getLoader(sourceName).load(SourceKey.NONE, null))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(expectedMessage);
    }

    private static byte[] compressText(String text) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(compressed)) {
            gzip.write(text.getBytes(UTF_8));
        }
        return compressed.toByteArray();
    }

    private static void serveGzip(byte[] body) {
        upstream.setHandler("/data", withHeader("Content-Encoding", "gzip", respondWith(200, "application/xml", body)));
    }

    private static HttpHandler withNextLink(String target, HttpHandler handler) {
        return withHeader("Link", "<" + target + ">; rel=\"next\"", handler);
    }

    @Test
    void gzipIsDecompressed() throws IOException {
        serveGzip(compressText("<a>é</a>"));
        assertThat(platen.getPage("/plain")).isEqualTo("<a>é</a>");
    }

    @Test
    void maxSizeLimitsTheDecompressedBody() throws IOException {
        serveGzip(compressText("<a>" + " ".repeat(1_000_000) + "</a>"));
        assertLoadFails("plain", "platen.sources.max-size");
    }

    @Test
    void reportsExceededNamespaceUriLimit() {
        String elements = IntStream.rangeClosed(0, 10_000)
                .mapToObj(i -> "<a xmlns='n" + i + "'/>")
                .collect(Collectors.joining());
        upstream.setHandler("/data", respondWithXml("<r>" + elements + "</r>"));

        assertLoadFails("plain", "the limit of 10000 namespace URIs");
    }

    @Test
    void truncatedGzipFailsTheLoad() throws IOException {
        byte[] body = compressText("<a/>");
        serveGzip(Arrays.copyOf(body, body.length - 4));
        assertLoadFails("plain", "EOFException");
    }

    @Test
    void sameOriginRedirectRetainsHeadersAndUrlEncoding() {
        upstream.setHandler("/data", redirectTo("v2/a:b?q=a+b,c%2Cd"));
        upstream.setHandler("/v2/a:b", respondWithXml("<moved/>"));
        assertThat(platen.getPage("/plain")).isEqualTo("<moved/>");
        assertThat(upstream.describeRequests()).containsExactly("/data k null", "/v2/a:b?q=a+b,c%2Cd k null");
    }

    @Test
    void aCrossOriginRedirectIsNotFollowed() {
        try (MockUpstream otherOrigin = new MockUpstream()) {
            upstream.setHandler("/data", redirectTo("//" + otherOrigin.getHost() + "/data"));
            assertLoadFails("plain", "returned 302");
            assertThat(otherOrigin.describeRequests()).isEmpty();
        }
    }

    @Test
    void aRequestIsRetriedOnceIfTheConnectionClosesWithoutAResponse() {
        upstream.setHandler("/data", exchange -> {
            upstream.setHandler("/data", respondWithXml("<a/>"));
            exchange.close();
        });
        assertThat(platen.getPage("/plain")).isEqualTo("<a/>");
        assertThat(upstream.describeRequests()).hasSize(2);
    }

    @Test
    void cookiesAreNotSentBack() {
        List<String> headerNames = new CopyOnWriteArrayList<>();
        upstream.setHandler("/data", exchange -> {
            headerNames.addAll(exchange.getRequestHeaders().keySet());
            withHeader("Set-Cookie", "session=ann", respondWithXml("<a/>")).handle(exchange);
        });
        assertThat(platen.getPage("/plain") + platen.getPage("/plain")).isEqualTo("<a/><a/>");
        assertThat(headerNames).contains("Api-key").doesNotContain("Cookie", "Upgrade");
    }

    @Test
    void partialContentIsAcceptedIfTheSourceSendsRange() {
        upstream.setHandler("/data", respondWith(206, "application/xml", "<part/>"));
        assertThat(platen.getPage("/range")).isEqualTo("<part/>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text/xml; charset=ISO-8859-1      | UTF-8      | true  | <a>é</a>
            text/xml; charset=UTF-16          | UTF-8      | true  | <a>é</a>
            text/xml; charset=UTF-8           | UTF-16LE   | true  | <a>é</a>
            text/xml; charset=UTF-8           | UTF-16BE   | true  | <a>é</a>
            text/xml; charset=utf8mb4         | UTF-8      | false | <a>é</a>
            Text/XML; Charset="latin1"        | ISO-8859-1 | false | <a>é</a>
            application/json; charset=utf8mb4 | UTF-8      | false | ["é"]
            application/json; charset=latin1  | UTF-8      | true  | ["é"]
            application/json; charset=UTF-8   | UTF-16LE   | true  | ["é"]
            """)
    void theBodyIsDecodedInItsActualCharset(String contentType, String charset, boolean hasBom, String text)
            throws IOException {
        upstream.setHandler(
                "/data", respondWith(200, contentType, ((hasBom ? "\uFEFF" : "") + text).getBytes(charset)));
        assertThat(platen.getPage("/plain")).contains(">é<");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "</b>;rel=next",
                "</a>; rel=\"prev\", </b?ids=1,2>; title=\"a, b\"; REL=\"last Next\"",
            })
    void aPaginatedResponseFailsByDefault(String link) {
        upstream.setHandler("/data", withHeader("Link", link, respondWithXml("<a/>")));
        assertLoadFails("plain", "pages=\"all\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"</a?x=;rel=next>; rel=prev", "</a>; title=\"x, </b>; rel=next\"; rel=self", "next"})
    void otherLinksAreIgnored(String link) {
        upstream.setHandler("/data", withHeader("Link", link, respondWithXml("<a/>")));
        assertThat(platen.getPage("/plain")).isEqualTo("<a/>");
    }

    @Test
    void pagesFirstLoadsOnePage() {
        upstream.setHandler("/data", withNextLink("/more", respondWithXml("<a/>")));
        assertThat(platen.getPage("/first")).isEqualTo("<a/>");
        assertThat(upstream.describeRequests()).hasSize(1);
    }

    @Test
    void pagesAllLoadsEveryPageInOrder() {
        upstream.setHandler("/data", withNextLink("http://" + upstream.getHost() + "/more", respondWithXml("<a/>")));
        upstream.setHandler(
                "/more",
                exchange -> ("page=3".equals(exchange.getRequestURI().getQuery())
                                ? respondWithXml("<c/>")
                                : withNextLink("?page=3", respondWithXml("<b xmlns='urn:b'/>")))
                        .handle(exchange));
        assertThat(platen.getPage("/all")).isEqualTo("<pages><a/><b xmlns=\"urn:b\"/><c/></pages>");
    }

    @ParameterizedTest
    @CsvSource({"/missing, returned 404", "/data, form a cycle", "/a|b, not a valid URL", "/large, max-size"})
    void aFailedPageFailsTheWholeLoad(String nextLink, String expectedMessage) {
        HttpHandler largePage = respondWithXml("<a>" + " ".repeat(120_000) + "</a>");
        upstream.setHandler("/data", withNextLink(nextLink, largePage));
        upstream.setHandler("/large", largePage);
        assertLoadFails("all", expectedMessage);
    }

    @Test
    void anEndlessSeriesFailsAtThePageLimit() {
        upstream.setHandler("/data", exchange -> {
            // The test server delays each response on a persistent connection by a TCP acknowledgement.
            exchange.getResponseHeaders().set("Connection", "close");
            withNextLink("?page=" + upstream.describeRequests().size(), respondWithXml("<a/>"))
                    .handle(exchange);
        });
        assertLoadFails("all", "more than 1000 pages");
        assertThat(upstream.describeRequests()).hasSize(1000);
    }

    @Test
    void aCrossOriginNextLinkIsNotFollowed() {
        try (MockUpstream otherOrigin = new MockUpstream()) {
            upstream.setHandler(
                    "/data", withNextLink("http://" + otherOrigin.getHost() + "/more", respondWithXml("<a/>")));
            assertLoadFails("all", "another origin");
            assertThat(otherOrigin.describeRequests()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"429, 120, 120", "503, DATE, 120", "429, 999999999999999999, 3600"})
    void retryAfterSuspendsEveryKeyOfTheSource(int status, String header, int expectedSeconds) {
        String value = header.replace(
                "DATE", DateUtils.formatStandardDate(clock.instant().plusSeconds(120)));
        upstream.setHandler("/café", withHeader("Retry-After", value, respondWith(status, "text/plain", "")));
        assertThat(platen.get("/query?a=1").getStatus()).isEqualTo(503);
        upstream.setHandler("/café", respondWithXml("<a/>"));

        clock.advance(Duration.ofSeconds(expectedSeconds - 1));
        assertThat(platen.get("/query?a=2").getStatus()).isEqualTo(503);
        assertThat(upstream.describeRequests()).hasSize(1);

        clock.advance(Duration.ofSeconds(1));
        assertThat(platen.getPage("/query?a=2")).isEqualTo("<a/>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "-1", "Mon, 01 Jan 2001 00:00:00 GMT"})
    void anInvalidOrPastRetryAfterIsIgnored(String header) {
        upstream.setHandler("/data", withHeader("Retry-After", header, respondWith(503, "text/plain", "")));
        assertLoadFails("plain", "returned 503");
        upstream.setHandler("/data", respondWithXml("<a/>"));
        assertThat(platen.getPage("/plain")).isEqualTo("<a/>");
    }

    @Test
    void anAcceptedRequestIsRepeatedAfterRetryAfter() {
        upstream.setHandler("/job", withHeader("Retry-After", "90", respondWith(202, "application/xml", "<queued/>")));
        assertThat(platen.get("/job").getStatus()).isEqualTo(503);
        assertThat(Instant.parse(
                        SourceSite.getStatus(platen, "job").get("nextLoad").asString()))
                .isEqualTo(clock.instant().plusSeconds(90));

        upstream.setHandler("/job", respondWithXml("<done/>"));
        clock.advance(Duration.ofSeconds(90));
        await().until(() -> platen.get("/job").getText().equals("<done/>"));
    }

    @Test
    void aPersistentPlain404ReplacesTheValueAfterTheGracePeriod() {
        HttpSourceLoader loader = getLoader("query");
        SourceKey key = new SourceKey(Map.of("a", "1"), null);
        upstream.setHandler("/café", respondWithXml("<a/>"));
        SourceValue loaded = loader.load(key, null);
        upstream.setHandler("/café", respondWith(404, "text/plain", ""));

        assertThatThrownBy(() -> loader.load(key, loaded)).hasMessage("the upstream returned 404");
        clock.advance(Duration.ofSeconds(299));
        assertThatThrownBy(() -> loader.load(key, loaded)).hasMessage("the upstream returned 404");
        clock.advance(Duration.ofSeconds(1));
        assertThat(loader.load(key, loaded).found()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "/query, /caf%C3%A9",
        "/query?a=1, /caf%C3%A9?a=1",
        "/query?b=2, /caf%C3%A9?b=2",
        "/query?a=1&b=2, /caf%C3%A9?a=1&b=2",
        "/literal, /data?empty=&a=x"
    })
    void anAbsentQueryParameterIsOmitted(String page, String expectedTarget) {
        upstream.setHandler("/café", respondWithXml("<a/>"));
        upstream.setHandler("/data", respondWithXml("<a/>"));
        assertThat(platen.getPage(page)).isEqualTo("<a/>");
        assertThat(upstream.describeRequests()).containsExactly(expectedTarget + " null null");
    }

    /** No page reads this source, so only the in-memory resolver ever sees its host name. */
    @Test
    void aHostNameMayContainAnUnderscore() {
        InMemoryDnsResolver resolver = new InMemoryDnsResolver();
        resolver.add("my_service.test", InetAddress.getLoopbackAddress());
        upstream.setHandler("/data", redirectTo("/moved"));
        upstream.setHandler("/moved", respondWithXml("<a/>"));
        HttpSourceLoader loader = getLoader("underscore");

        try (UpstreamClient client = new UpstreamClient(resolver)) {
            HttpFetcher fetcher = new HttpFetcher(
                    client,
                    loader.requestTemplate().getHeaders(),
                    loader.timeout(),
                    loader.context().limits());
            assertThat(fetcher.fetchResponse(loader.requestTemplate().buildUrl(SourceKey.NONE))
                            .body())
                    .asString(UTF_8)
                    .isEqualTo("<a/>");
        }
        assertThat(upstream.describeRequests())
                .containsExactly("/data null Basic bWU6cEBzcw==", "/moved null Basic bWU6cEBzcw==");
    }
}
