package dev.platen.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.Environment;

/** {@code platen proxy} in front of a mock upstream. */
class ProxyTest {

    private static final MockUpstream upstream = new MockUpstream();
    private static final String[] NAVIGATION = MockUpstream.createNavigationHeaders();
    private static RunningPlaten platen;

    @BeforeAll
    static void startPlaten() {
        platen = RunningPlaten.start(Path.of("unused"), null, "platen.proxy.url=" + upstream.getUrl());
    }

    @AfterAll
    static void stopServers() {
        platen.close();
        upstream.close();
    }

    private static String navigate(String path, String... headers) {
        return platen.getPage(path, MockUpstream.createNavigationHeaders(headers));
    }

    private static String getLastError() {
        return platen.getActuator("upstreams")
                .getJson()
                .at("/upstreams/0/lastError/message")
                .asString();
    }

    @Test
    void listensOnLoopback() {
        assertThat(platen.getBean(Environment.class).getProperty("server.address"))
                .isEqualTo("127.0.0.1");
    }

    @Test
    void transformsNavigation() {
        upstream.addStyledXml("/basic", "<a>text</a>", "concat('[', a, ']')");

        assertThat(navigate("/basic.xml")).isEqualTo("[text]");
    }

    @Test
    void sortsAsBrowserDoes() {
        upstream.addXml("/sort.xml", TestSite.createStyledDocument("sort.xsl", "<a><b>Pear</b><b>apple</b></a>"));
        upstream.addXml("/sort.xsl", MockUpstream.createModule("""
                <xsl:template match='/'><html>
                  <xsl:for-each select='a/b'><xsl:sort/><xsl:value-of select='.'/></xsl:for-each>
                </html></xsl:template>"""));

        assertThat(navigate("/sort.xml")).contains("applePear").doesNotContainIgnoringCase("doctype");
    }

    @Test
    void upstreamStylesheetCannotSetHeaders() {
        upstream.addXml("/header.xml", TestSite.createStyledDocument("header.xsl", "<a/>"));
        upstream.addXml("/header.xsl", TestSite.createPrintingStylesheet("", "p:header('X-Test', '1')"));

        TestResponse response = platen.get("/header.xml", NAVIGATION);

        assertThat(response.getStatus()).isEqualTo(502);
        assertThat(response.getHeader("X-Test")).isEmpty();
    }

    @Test
    void passesXmlToOtherClientsUnchanged() {
        upstream.addStyledXml("/raw", "<a/>", "1");

        TestResponse response = platen.get("/raw.xml");

        assertThat(response.getText()).isEqualTo(TestSite.createStyledDocument("/raw.xsl", "<a/>"));
        assertThat(response.getHeader("Vary")).containsIgnoringCase("Sec-Fetch-Mode");
    }

    @Test
    void passesXmlWithoutStylesheetToNavigationUnchanged() {
        String xml = "<a>" + "x".repeat(500_000) + "</a>";
        upstream.addXml("/plain.xml", xml);

        assertThat(navigate("/plain.xml")).isEqualTo(xml);
    }

    @Test
    void transformsDocumentLargerThanHeapBuffer() {
        upstream.addStyledXml("/large", "<a>" + "<b>text</b>".repeat(50_000) + "</a>", "count(a/b)");

        assertThat(navigate("/large.xml")).isEqualTo("50000");
    }

    @Test
    void transformedResponseKeepsUpstreamStatusAndHeaders() {
        upstream.addStyledXml("/denied", "<a/>", "a");
        upstream.setHandler(
                "/denied",
                exchange -> MockUpstream.sendResponse(
                        exchange,
                        401,
                        TestSite.createStyledDocument("denied.xsl", "<a>sign in</a>"),
                        "WWW-Authenticate",
                        "Basic realm=\"r\"",
                        "Cache-Control",
                        "no-store",
                        "ETag",
                        "\"raw\""));

        TestResponse response = platen.get("/denied", NAVIGATION);

        assertThat(response).hasToString("401 sign in");
        assertThat(response.getHeader("WWW-Authenticate")).isEqualTo("Basic realm=\"r\"");
        assertThat(response.getHeader("Cache-Control")).isEqualTo("no-store");
        assertThat(response.getHeader("ETag")).isEmpty();
    }

    @Test
    void decodesGzipAndCharsetOfContentType() throws IOException {
        upstream.addStyledXml("/coded", "<a/>", "a");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(
                    ("<?xml version='1.0' encoding='UTF-8'?>" + TestSite.createStyledDocument("coded.xsl", "<a>é€</a>"))
                            .getBytes("windows-1252"));
        }
        upstream.setHandler(
                "/coded",
                exchange -> MockUpstream.sendResponse(
                        exchange,
                        200,
                        bytes.toByteArray(),
                        "Content-Encoding",
                        "gzip",
                        "Content-Type",
                        "text/xml; charset=iso-8859-1"));

        assertThat(navigate("/coded")).isEqualTo("é€");
    }

    @Test
    void decodesPrologWithCharsetOfContentType() {
        upstream.addStyledXml("/prolog", "<a/>", "'styled'");
        byte[] body = ("<!-- café -->" + TestSite.createStyledDocument("prolog.xsl", "<a/>")).getBytes(ISO_8859_1);
        upstream.setHandler("/prolog", MockUpstream.respondWith(200, "text/xml; charset=iso-8859-1", body));

        assertThat(navigate("/prolog")).isEqualTo("styled");
    }

    @Test
    void fetchesImportDtdAndDocumentWithQueries() {
        upstream.addXml(
                "/all/page", "<?xml-stylesheet type='text/xsl' href='main?v=2'?><!DOCTYPE a SYSTEM 'a.dtd'><a>&e;</a>");
        upstream.addXml("/all/a.dtd", "<!ENTITY e 'entity'>");
        upstream.addXml(
                "/all/main",
                MockUpstream.createStylesheet(
                        "<xsl:import href='../lib/base.xsl'/>",
                        "concat(a, $v, document(document('data?next')/d)/d, count(document('absent')))"));
        upstream.addXml("/lib/base.xsl", MockUpstream.createModule("<xsl:variable name='v'>-import-</xsl:variable>"));
        upstream.setHandler(
                "/all/data",
                exchange -> MockUpstream.sendResponse(
                        exchange,
                        200,
                        exchange.getRequestURI().getQuery().equals("next") ? "<d>data?last</d>" : "<d>last</d>"));

        assertThat(navigate("/all/page")).isEqualTo("entity-import-last0");
        assertThat(upstream.getRequests("/all/main"))
                .extracting(MockUpstream.Request::target)
                .containsExactly("/all/main?v=2");
    }

    @Test
    void resolvesImportAgainstRedirectedStylesheet() {
        upstream.addXml("/moved.xml", TestSite.createStyledDocument("moved.xsl", "<a/>"));
        upstream.setHandler(
                "/moved.xsl", exchange -> MockUpstream.sendResponse(exchange, 302, "", "Location", "/v2/main.xsl"));
        upstream.addXml("/v2/main.xsl", MockUpstream.createModule("<xsl:import href='base.xsl'/>"));
        upstream.addXml("/v2/base.xsl", MockUpstream.createStylesheet("", "'v2'"));

        assertThat(navigate("/moved.xml")).isEqualTo("v2");
    }

    @Test
    void mapsStylesheetOnPublicOriginToUpstream() {
        upstream.addStyledXml("/public", "<a/>", "'mapped'");
        upstream.addXml("/public.xml", TestSite.createStyledDocument(platen.getUrl("/public.xsl"), "<a/>"));

        assertThat(navigate("/public.xml")).isEqualTo("mapped");
    }

    @Test
    void contactsNoOtherOrigin() {
        try (MockUpstream other = new MockUpstream()) {
            String url = other.getUrl() + "/a.xsl";
            upstream.addXml("/href.xml", TestSite.createStyledDocument(url, "<a/>"));
            upstream.addXml("/redirect.xml", TestSite.createStyledDocument("redirect.xsl", "<a/>"));
            upstream.setHandler(
                    "/redirect.xsl", exchange -> MockUpstream.sendResponse(exchange, 302, "", "Location", url));
            upstream.addStyledXml("/read", "<!DOCTYPE a SYSTEM '" + url + "'><a/>", "count(document('" + url + "'))");

            assertThat(platen.get("/href.xml", NAVIGATION).getStatus()).isEqualTo(502);
            assertThat(platen.get("/redirect.xml", NAVIGATION).getStatus()).isEqualTo(502);
            assertThat(navigate("/read.xml")).isEqualTo("0");
            assertThat(platen.get("/redirect.xsl").getHeader("Location")).isEqualTo(url);
            assertThat(other.getRequests("/")).isEmpty();
        }
    }

    @Test
    void reusesFreshStylesheet() {
        upstream.addStyledXml("/fresh", "<a/>", "1", "Cache-Control", "max-age=600");

        navigate("/fresh.xml");
        navigate("/fresh.xml");

        assertThat(upstream.getRequests("/fresh.xsl")).hasSize(1);
    }

    @Test
    void reloadRefetchesFreshStylesheet() {
        upstream.addStyledXml("/reload", "<a/>", "1", "Cache-Control", "max-age=600");
        navigate("/reload.xml");
        upstream.addStyledXml("/reload", "<a/>", "2");

        assertThat(navigate("/reload.xml", "Cache-Control", "max-age=0")).isEqualTo("2");
    }

    @Test
    void revalidatesStaleStylesheet() {
        upstream.addStyledXml("/stale", "<a/>", "1", "Cache-Control", "no-cache", "ETag", "\"1\"");
        navigate("/stale.xml");
        upstream.setHandler("/stale.xsl", exchange -> MockUpstream.sendResponse(exchange, 304, ""));

        assertThat(navigate("/stale.xml")).isEqualTo("1");
        assertThat(upstream.getRequests("/stale.xsl").get(1).headers().getFirst("If-None-Match"))
                .isEqualTo("\"1\"");
    }

    private static long countRenders() {
        return platen.getBean(MeterRegistry.class).find("platen.render").timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }

    @Test
    void unchangedAndMissingResourcesNeedOneRender() {
        upstream.addStyledXml("/once", "<a/>", "concat(document('once-data.xml'), count(document('once-absent')))");
        upstream.addXml("/once-data.xml", "<d>data</d>");
        navigate("/once.xml");
        long initialCount = countRenders();

        assertThat(navigate("/once.xml")).isEqualTo("data0");
        assertThat(countRenders()).isEqualTo(initialCount + 1);
        assertThat(upstream.getRequests("/once-data.xml")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"200, new", "403, ''"})
    void staleResourceIsNeverSent(int status, String expected) {
        upstream.addStyledXml("/changed", "<a/>", "document('changed-data.xml')");
        upstream.addXml("/changed-data.xml", "<d>old</d>");
        assertThat(navigate("/changed.xml")).isEqualTo("old");

        upstream.setHandler("/changed-data.xml", exchange -> MockUpstream.sendResponse(exchange, status, "<d>new</d>"));

        assertThat(navigate("/changed.xml")).isEqualTo(expected);
    }

    @Test
    void missingResourceRetainsConnection() {
        Set<Integer> clientPorts = ConcurrentHashMap.newKeySet();
        upstream.addStyledXml("/reuse", "<a/>", "count(document('reuse-absent?1') | document('reuse-absent?2'))");
        upstream.setHandler("/reuse-absent", exchange -> {
            clientPorts.add(exchange.getRemoteAddress().getPort());
            MockUpstream.sendResponse(exchange, 404, "missing");
        });

        assertThat(navigate("/reuse.xml")).isEqualTo("0");
        assertThat(clientPorts).hasSize(1);
    }

    @Test
    void compilesStylesheetWithManyModules() {
        StringBuilder includes = new StringBuilder();
        for (int index = 0; index < 120; index++) {
            includes.append("<xsl:include href='%d.xsl'/>".formatted(index));
            upstream.addXml(
                    "/modules/" + index + ".xsl",
                    MockUpstream.createModule("<xsl:variable name='v%1$d' select='%1$d'/>".formatted(index)));
        }
        upstream.addXml("/modules/a.xml", TestSite.createStyledDocument("a.xsl", "<a/>"));
        upstream.addXml("/modules/a.xsl", MockUpstream.createStylesheet(includes.toString(), "$v119"));

        assertThat(navigate("/modules/a.xml")).isEqualTo("119");
    }

    @Test
    void embeddedStylesheetFollowsItsDocument() {
        for (String value : List.of("1", "1", "2")) {
            String stylesheet = MockUpstream.createStylesheet("", value).replaceFirst(" ", " id='s' ");
            upstream.addXml("/embedded.xml", TestSite.createStyledDocument("#s", "<a>" + stylesheet + "</a>"));

            assertThat(navigate("/embedded.xml?q=1")).isEqualTo(value);
        }
    }

    @Test
    void editOfImportAppliesToNextRequest() {
        upstream.addXml("/edit.xml", TestSite.createStyledDocument("edit.xsl", "<a/>"));
        upstream.addXml("/edit.xsl", MockUpstream.createModule("<xsl:import href='edited.xsl'/>"));
        upstream.addXml("/edited.xsl", MockUpstream.createStylesheet("", "1"));
        navigate("/edit.xml");
        upstream.addXml("/edited.xsl", MockUpstream.createStylesheet("", "2"));

        assertThat(navigate("/edit.xml")).isEqualTo("2");
    }

    /** The upstream wrongly marks each user's resources as public, with equal validators. */
    @ParameterizedTest
    @ValueSource(strings = {"Authorization", "Cookie", "X-Api-Key"})
    void usersNeverGetEachOthersDocumentsOrStylesheets(String header) {
        String directory = "/users-" + header + "/";
        Map<String, String> templates = Map.of(
                "page.xml", TestSite.createStyledDocument("main.xsl", "<a>USER</a>"),
                "main.xsl",
                        MockUpstream.createStylesheet(
                                "<xsl:import href='own.xsl'/><xsl:variable name='d' select=\"string(document('data.xml'))\"/>",
                                "concat(a, $v, $d)"),
                "own.xsl", MockUpstream.createModule("<xsl:variable name='v'>USER</xsl:variable>"),
                "data.xml", "<d>USER</d>");
        templates.forEach((name, template) -> upstream.setHandler(directory + name, exchange -> {
            String user = exchange.getRequestHeaders().getFirst(header);
            MockUpstream.sendResponse(
                    exchange,
                    200,
                    template.replace("USER", user == null ? "-" : user),
                    "Cache-Control",
                    "public, max-age=600",
                    "ETag",
                    "\"same\"");
        }));

        IntStream.range(0, 20).parallel().forEach(index -> {
            String user = index % 2 == 0 ? "u=ann" : "u=bob";
            assertThat(navigate(directory + "page.xml", header, user)).isEqualTo(user.repeat(3));
        });
        assertThat(navigate(directory + "page.xml")).isEqualTo("---");
    }

    @Test
    void transformedResponseToCredentialsIsPrivate() {
        upstream.addStyledXml("/private", "<a/>", "1");
        upstream.addXml(
                "/private.xml",
                TestSite.createStyledDocument("private.xsl", "<a/>"),
                "Cache-Control",
                "public, max-age=60");

        TestResponse response = platen.get("/private.xml", MockUpstream.createNavigationHeaders("Cookie", "u=ann"));

        assertThat(response.getHeader("Cache-Control")).isEqualTo("private, max-age=60");
    }

    @Test
    void transformedResponseThatSetsCookieIsPrivate() {
        upstream.addStyledXml("/first", "<a/>", "1");
        upstream.addXml(
                "/first.xml",
                TestSite.createStyledDocument("first.xsl", "<a/>"),
                "Cache-Control",
                "public, max-age=60",
                "Set-Cookie",
                "id=new");

        assertThat(platen.get("/first.xml", NAVIGATION).getHeader("Cache-Control"))
                .isEqualTo("private, max-age=60");
    }

    @ParameterizedTest
    @ValueSource(strings = {"X-Original-URL", "X-Rewrite-URL", "X_Original_URL", "X_Real_IP"})
    void omitsHeaderThatBackendMayTrust(String name) {
        platen.get("/trusted/" + name, name, "/admin");

        assertThat(upstream.getRequests("/trusted/" + name).get(0).headers().get(name))
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"platen-session=1", "=platen-session=1"})
    void omitsUpstreamCookieWithReservedName(String setCookie) {
        String path = "/reserved/" + setCookie.length();
        upstream.addXml(path, "<a/>", "Set-Cookie", setCookie);

        assertThat(platen.get(path).assertOk().getHeader("Set-Cookie")).isEmpty();
    }

    @Test
    void stylesheetRequestCarriesCookieThatDocumentSet() {
        upstream.addStyledXml("/session", "<a/>", "1");
        upstream.addXml(
                "/session.xml", TestSite.createStyledDocument("session.xsl", "<a/>"), "Set-Cookie", "id=new; Path=/");

        navigate("/session.xml", "Cookie", "id=old; theme=dark");

        assertThat(upstream.getRequests("/session.xsl").get(0).headers().getFirst("Cookie"))
                .isEqualTo("theme=dark; id=new");
    }

    @Test
    void forwardsMethodRawTargetAndBody() {
        upstream.setHandler(
                "/echo/a/b",
                exchange -> MockUpstream.sendResponse(
                        exchange, 207, exchange.getRequestBody().readAllBytes()));

        TestResponse response = PlatenClient.send(
                "PROPFIND",
                platen.getUrl("/echo/a%2Fb?x=%2B+&x"),
                "a=1&b",
                "Content-Type",
                "application/x-www-form-urlencoded");

        assertThat(response).hasToString("207 a=1&b");
        MockUpstream.Request request = upstream.getRequests("/echo").get(0);
        assertThat(request.method() + " " + request.target()).isEqualTo("PROPFIND /echo/a%2Fb?x=%2B+&x");
    }

    @Test
    void replacesForwardingHeadersAndOmitsOwnCookies() {
        platen.get(
                "/headers",
                "Cookie",
                "platen-session=1; id=2",
                "X-Forwarded-For",
                "192.0.2.1",
                "Referer",
                platen.getUrl("/from"));

        Headers headers = upstream.getRequests("/headers").get(0).headers();
        assertThat(headers.get("Cookie")).containsExactly("id=2");
        assertThat(headers.get("X-Forwarded-For")).containsExactly("127.0.0.1");
        assertThat(headers.get("X-Forwarded-Host")).containsExactly("localhost:" + platen.getPort());
        assertThat(headers.get("Referer")).containsExactly(upstream.getUrl() + "/from");
    }

    @Test
    void passesRangeUncompressed() {
        String range = "x".repeat(5_000);
        upstream.setHandler(
                "/range",
                exchange -> MockUpstream.sendResponse(exchange, 206, range, "Content-Range", "bytes 0-4999/9000"));

        TestResponse response = platen.get("/range", "Range", "bytes=0-4999", "Accept-Encoding", "gzip");

        assertThat(response).hasToString("206 " + range);
        assertThat(response.getHeader("Content-Range")).isEqualTo("bytes 0-4999/9000");
    }

    @Test
    void streamsResponseBeforeUpstreamEndsIt() throws IOException {
        CountDownLatch received = new CountDownLatch(1);
        upstream.setHandler("/stream", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("first".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            MockUpstream.awaitLatch(received);
            exchange.getResponseBody().write("last".getBytes(UTF_8));
            exchange.close();
        });

        try (InputStream body = URI.create(platen.getUrl("/stream")).toURL().openStream()) {
            assertThat(body.readNBytes(5)).asString(UTF_8).isEqualTo("first");
            received.countDown();
            assertThat(body.readAllBytes()).asString(UTF_8).isEqualTo("last");
        }
    }

    @Test
    void abortsClientConnectionWhenUpstreamFailsDuringResponse() throws IOException {
        upstream.setHandler("/truncated", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("first".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            throw new IOException("closes the connection");
        });

        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /truncated", "Host: localhost"))
                .endsWith("5\r\nfirst\r\n");
    }

    @Test
    void closedConnectionIs502() {
        upstream.setHandler("/reset", exchange -> {
            throw new IOException("closes the connection");
        });

        assertThat(platen.get("/reset").getStatus()).isEqualTo(502);
        assertThat(getLastError()).contains("GET /reset", "failed to respond");
    }

    @Test
    void malformedXmlIs502WithLocationAndWithoutQuery() {
        upstream.addStyledXml("/malformed", "<a>\n<b></a>", "1");

        assertThat(platen.get("/malformed.xml?token=secret", NAVIGATION).getStatus())
                .isEqualTo(502);
        assertThat(getLastError()).contains("/malformed.xml:3:").doesNotContain("secret");
    }

    @Test
    void endlessXmlIs502() {
        upstream.setHandler("/endless", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/xml");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(TestSite.createStyledDocument("a.xsl", "<a>").getBytes(UTF_8));
            byte[] block = "x".repeat(65_536).getBytes(UTF_8);
            while (true) {
                exchange.getResponseBody().write(block);
            }
        });

        assertThat(platen.get("/endless", NAVIGATION).getStatus()).isEqualTo(502);
        assertThat(getLastError()).contains("32 MB");
    }

    @Test
    void rendersEveryDocumentThroughMillionDistinctNames() {
        upstream.addStyledXml("/names", "<a/>", "count(a/*)");
        for (int batch = 0; batch < 25; batch++) {
            String elements = IntStream.range(batch * 42_000, (batch + 1) * 42_000)
                    .mapToObj(index -> "<n" + index + "/>")
                    .collect(Collectors.joining());
            upstream.addXml("/names.xml", TestSite.createStyledDocument("names.xsl", "<a>" + elements + "</a>"));

            assertThat(navigate("/names.xml")).isEqualTo("42000");
        }
    }

    @Test
    void metersAreTaggedWithUpstream() {
        platen.get("/counted");

        assertThat(platen.getActuator("prometheus").getText())
                .contains("platen_proxy_requests_seconds_count{upstream=\"" + upstream.getUrl() + "\"}")
                .contains("platen_proxy_errors_total{upstream=\"" + upstream.getUrl() + "\"}");
    }
}
