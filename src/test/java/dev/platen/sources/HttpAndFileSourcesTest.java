package dev.platen.sources;

import static dev.platen.testing.MockUpstream.respondWith;
import static dev.platen.testing.MockUpstream.respondWithXml;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageArguments;
import dev.platen.sources.csv.CsvDownloadService;
import dev.platen.sources.csv.CsvTempFile;
import dev.platen.sources.loader.SourceKey;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.FakeClock;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;

/** HTTP and file sources, refreshes and the endpoint, on one server. */
@ExtendWith(OutputCaptureExtension.class)
@Tag("slow")
class HttpAndFileSourcesTest {

    private static final String SECRET = "s3cr3t-key";
    private static final FakeClock clock = new FakeClock("2030-01-01T00:00:00Z");

    @AutoClose
    static final MockUpstream upstream = new MockUpstream();

    @AutoClose
    static final TestSite site = new SourceSite()
            .addSource("rates", "ttl='1d' timeout='2s'", """
                    <http url='http://me:${KEY}@${HOST}/rates?key=${KEY}'><header name='Api-Key' value='${KEY}'/></http>""")
            .addSource("coalesced", "ttl='1d' timeout='1m'", createHttpXml("/coalesced"))
            .addSource("hung", "ttl='1d' timeout='1m'", createHttpXml("/hung"))
            .addPage("hung", "<data source='hung' optional='true'/>")
            .addSource("item", "ttl='1d'", createHttpXml("/items/{id}?q={q}&amp;v=${UNSET:7}"))
            .addPage("item", "<param name='id'/><param name='q'/><data source='item' required='true'/>")
            .addSource("orders", "", createHttpXml("/orders/{user}?all=1"))
            .addSource("own", "", createHttpXml("/orders?of={user}"))
            .addSource("stock", "ttl='1d'", createHttpXml("/stock/{id}"))
            .addPage("stock", "<param name='id'/><data source='stock' required='true'/>")
            .addSource("json", "ttl='0'", createHttpXml("/json"))
            .addSource("timed", "ttl='10s'", createHttpXml("/timed"))
            .addSource("kept", "ttl='1d'", createHttpXml("/kept"))
            .addSource("edited", "ttl='1d'", createHttpXml("/before"))
            .addSource("managed", "ttl='1d'", createHttpXml("/managed"))
            .addSource("news", "", "<file path='data/news.xml'/>")
            .addSource("flag", "", "<file path='data/flag.xml'/>")
            .addSource("follower", "ttl='1d' depends='flag'", createHttpXml("/follower"))
            .addSource("named", "", "<file path='data/named/{id}.json'/>")
            .addPage("named", "<param name='id'/><data source='named' required='true'/>")
            .addSource("posts", "", """
                    <files glob='data/posts/**/*.xml' order-by='rank' descending='true' xmlns:b='urn:b'>
                      <column name='title' select='/*/b:title'/><column name='rank' select='/*/@rank'/>
                    </files>""")
            .addPage("posts", "<param name='p' type='integer'/><data source='posts' page='p' size='2'/>")
            .addSource("people", "", "<files glob='data/people/*.xml'><column name='says' select='/*'/></files>")
            .addPage("people", "<csv source='people'/>")
            .build()
            .replace("site.xml", "</site>", "<data source='flag' name='everywhere'/></site>")
            .addPage(
                    "wide",
                    "",
                    TestSite.createPrintingStylesheet("everywhere site", "name($everywhere/*), count($site//source)"))
            .write("pages/guarded.xml", "<page roles='admin'><csv source='people'/></page>")
            .replace("site.xml", "</site>", "<accounts sign-in='/'/></site>")
            .write("data/flag.xml", "<a/>")
            .write("data/news.xml", "<news>one</news>")
            .write("data/named/a.json", "\uFEFF[\"é\"]\r\n")
            .write("data/private.json", "[]")
            .write("data/people/ann.xml", "<p>@home</p>")
            .write("data/posts/a.xml", createPostXml("A", 9))
            .write("data/posts/deep/b.xml", createPostXml("B", 10))
            .write("data/posts/c.xml", "<post/>");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site.getRoot(),
            clock,
            "HOST=" + upstream.getHost(),
            "KEY=" + SECRET,
            "platen.sources.max-size=100KB",
            "platen.sources.csv.downloads=2",
            "platen.sources.optional-wait=200ms");

    private static String createHttpXml(String path) {
        return "<http url='http://${HOST}" + path + "'/>";
    }

    private static String createPostXml(String title, int rank) {
        return "<post rank='%d'><title xmlns='urn:b'>\n%s </title></post>".formatted(rank, title);
    }

    private static JsonNode invokeEndpoint(String method, String source) {
        return PlatenClient.send(method, platen.getActuatorUrl("sources/" + source), null)
                .assertOk()
                .getJson();
    }

    private static JsonNode getSourceStatus(String source) {
        return SourceSite.getStatus(platen, source);
    }

    static Stream<Arguments> getUpstreamFailures() {
        return Stream.of(
                Arguments.of("longer than 2000 ms", (HttpHandler) hangs -> {}),
                Arguments.of("longer than 2000 ms", MockUpstream.respondEndlessly(1, Duration.ofMillis(50))),
                Arguments.of("platen.sources.max-size", MockUpstream.respondEndlessly(50_000, Duration.ZERO)),
                Arguments.of("returned 302", MockUpstream.redirectTo("https://" + upstream.getHost() + "/elsewhere")),
                Arguments.of("redirects in a loop", MockUpstream.redirectTo("/rates?key=" + SECRET)),
                Arguments.of("exchange failed (URISyntaxException)", MockUpstream.redirectTo("/|" + SECRET)),
                Arguments.of("returned 202", respondWith(202, "application/xml", "<queued/>")),
                Arguments.of("returned 206", respondWith(206, "application/xml", "<part/>")),
                Arguments.of(
                        "one page of several",
                        MockUpstream.withHeader("Link", "</elsewhere>; rel=next", respondWithXml("<a/>"))),
                Arguments.of("is empty", respondWithXml("")),
                Arguments.of("not well-formed XML", respondWithXml("<" + SECRET + ">")),
                Arguments.of("not valid JSON", respondWith(200, "application/json", "{" + SECRET)),
                Arguments.of(
                        "not valid JSON",
                        respondWith(200, "application/json", "[".repeat(40_000) + "]".repeat(40_000))),
                Arguments.of("HTML page", respondWith(200, "text/html", "<p>Sign in</p>")),
                Arguments.of("HTML page", respondWithXml("<html><body>Oops</body></html>")),
                Arguments.of("returned 404", respondWith(404, "text/html", "<html/>")),
                Arguments.of("returned 500", respondWith(500, "application/xml", "<error/>")),
                Arguments.of("exchange failed", (HttpHandler) HttpExchange::close));
    }

    @ParameterizedTest
    @MethodSource("getUpstreamFailures")
    void upstreamFailureRetainsValueAndLeaksNoSecret(String error, HttpHandler failingHandler, CapturedOutput log) {
        upstream.setHandler("/rates", respondWithXml("<good/>"));
        invokeEndpoint("POST", "rates");
        await().pollDelay(Duration.ZERO)
                .until(() -> getSourceStatus("rates").get("state").asString().equals("fresh"));
        upstream.setHandler("/rates", failingHandler);
        platen.getBean(SourceService.class)
                .applyRemoteChange(new SourceChange(SourceChange.Action.RELOAD, Set.of("rates")));
        await().pollDelay(Duration.ZERO).until(() -> {
            assertThat(platen.getPage("/rates")).isEqualTo("<good/>");
            return getSourceStatus("rates").get("state").asString().equals("stale");
        });
        assertThat(SourceSite.getLastError(platen, "rates")).contains(error);
        assertThat(platen.getPage("/rates")).isEqualTo("<good/>");
        assertThat(platen.getActuator("sources").getText() + log).doesNotContain(SECRET);
        assertThat(upstream.describeRequests())
                .contains("/rates?key=" + SECRET + " " + SECRET + " Basic bWU6czNjcjN0LWtleQ==");
        assertThat(upstream.countRequests("/elsewhere")).isZero();
    }

    @Test
    void coalescesConcurrentCacheMissesWithoutBlockingOtherPages() throws Exception {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        upstream.setHandler("/coalesced", MockUpstream.respondAfter(gate, respondWithXml("<ok/>")));
        FutureTask<List<String>> coalesced =
                new FutureTask<>(() -> ConcurrentRunner.runConcurrently(100, () -> platen.getPage("/coalesced")));
        new Thread(coalesced).start();
        try {
            Gauge waiting = platen.getBean(MeterRegistry.class)
                    .get("platen.sources.waiting")
                    .tag("source", "coalesced")
                    .gauge();
            await().atMost(Duration.ofMinutes(1)).until(() -> waiting.value() == 100);
            assertThat(platen.getPage("/named?id=a")).contains("é");
        } finally {
            gate.complete(null);
        }
        assertThat(coalesced.get()).containsOnly("<ok/>");
        assertThat(upstream.countRequests("/coalesced")).isOne();
    }

    @Test
    void optionalDataIsEmptyUntilItLoads() {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        upstream.setHandler("/hung", MockUpstream.respondAfter(gate, respondWithXml("<late/>")));
        try {
            assertThat(platen.getPage("/hung")).isEmpty();
        } finally {
            gate.complete(null);
        }
        await().until(() -> platen.getPage("/hung").equals("<late/>"));
    }

    @Test
    void encodesParametersInUrl() {
        upstream.setHandler("/items/1", respondWithXml("<item/>"));
        assertThat(platen.getPage("/item?id=1")).isEqualTo("<item/>");
        assertThat(platen.get("/item?id=a/%3F%23@&q=%26v=%C3%A9+%24%7BKEY%7D").getStatus())
                .isEqualTo(404);
        assertThat(platen.get("/item?id=..").getStatus()).isEqualTo(404);
        assertThat(upstream.describeRequests())
                .filteredOn(request -> request.startsWith("/items"))
                .containsExactly(
                        "/items/1?v=7 null null", "/items/a%2F%3F%23%40?q=%26v%3D%C3%A9%20%24%7BKEY%7D&v=7 null null");
    }

    @Test
    void skipsUserScopedRequestForAnonymousUser() {
        upstream.setHandler("/orders/", respondWithXml("<everyones/>"));
        assertThat(platen.getPage("/orders")).isEmpty();
        assertThat(platen.getPage("/own")).isEmpty();
        assertThat(upstream.describeRequests()).noneMatch(request -> request.startsWith("/orders"));
    }

    @Test
    void evictsValueOnService404ButNotOnProxy404() {
        upstream.setHandler("/stock/1", respondWithXml("<one/>"));
        assertThat(platen.getPage("/stock?id=1")).isEqualTo("<one/>");
        for (String type : List.of("text/html", "text/plain", "application/xhtml+xml")) {
            assertThat(platen.getPage("/stock?id=1")).isEqualTo("<one/>");
            upstream.setHandler("/stock/1", respondWith(404, type, "<html/>"));
            assertThat(invokeEndpoint("POST", "stock").get("state").asString()).isEqualTo("stale");
        }
        upstream.setHandler("/stock/1", respondWith(404, "application/problem+json", "{}"));
        invokeEndpoint("POST", "stock");
        assertThat(platen.get("/stock?id=1").getStatus()).isEqualTo(404);
    }

    @Test
    void convertsJsonToXml() {
        upstream.setHandler("/json", respondWith(200, "application/vnd.api+json", "{\"n\": 1.50}"));
        assertThat(platen.getPage("/json"))
                .isEqualTo(
                        "<map xmlns=\"http://www.w3.org/2005/xpath-functions\"><number key=\"n\">1.50</number></map>");
    }

    @Test
    void decodesXmlInDeclaredCharset() {
        upstream.setHandler("/json", respondWith(200, "text/xml; charset=ISO-8859-1", "<a>é</a>".getBytes(ISO_8859_1)));
        assertThat(platen.getPage("/json")).isEqualTo("<a>é</a>");
    }

    @Test
    void refreshAheadWithEqualDataKeepsPageCached() {
        upstream.setHandler("/timed", respondWithXml("<same/>"));
        platen.getPage("/timed");
        clock.advance(Duration.ofSeconds(10));
        await().until(() -> getSourceStatus("timed").get("loads").asInt() == 2
                && getSourceStatus("timed").get("state").asString().equals("fresh"));
        assertThat(platen.get("/timed").getHeader("Cache-Status")).contains("hit");
    }

    @Test
    void refreshReplacesOnlyChangedSources() {
        List.of("/kept", "/before", "/after")
                .forEach(path -> upstream.setHandler(path, respondWithXml("<" + path.substring(1) + "/>")));
        assertThat(platen.getPage("/kept") + platen.getPage("/edited")).isEqualTo("<kept/><before/>");
        Generation old = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        site.replace("site.xml", "/before", "/after");
        platen.refresh();
        assertThat(platen.getPage("/kept") + platen.getPage("/edited")).isEqualTo("<kept/><after/>");
        assertThat(upstream.countRequests("/kept")).isOne();
        assertThat(SiteSources.of(old)
                        .byName()
                        .get("edited")
                        .getValue(SourceKey.NONE)
                        .getDocument()
                        .toString())
                .contains("before");
    }

    @Test
    void endpointReloadsAndRemovesSource() {
        upstream.setHandler("/managed", respondWithXml("<one/>"));
        assertThat(getSourceStatus("managed").get("state").asString()).isEqualTo("empty");
        platen.getPage("/managed");
        upstream.setHandler("/managed", respondWithXml("<two/>"));
        JsonNode reloaded = invokeEndpoint("POST", "managed");
        assertThat(reloaded.get("ageSeconds").asInt()).isZero();
        assertThat(Instant.parse(reloaded.get("nextLoad").asString()))
                .isEqualTo(clock.instant().plus(Duration.ofDays(1)));
        assertThat(platen.getPage("/managed")).isEqualTo("<two/>");
        JsonNode removed = invokeEndpoint("DELETE", "managed");
        assertThat(removed.get("entries").asInt()).isZero();
        assertThat(removed.at("/removals/removed").asInt()).isOne();
        assertThat(platen.getActuator("prometheus").getText())
                .contains("platen_sources_removals_total{reason=\"removed\",source=\"managed\"} 1")
                .contains("platen_sources_loads_seconds_count{source=\"managed\"} 2");
    }

    @Test
    void endpointReturns404WithSuggestionForUnknownSource() {
        TestResponse response = PlatenClient.send("POST", platen.getActuatorUrl("sources/manged"), null);

        assertThat(response.getStatus()).isEqualTo(404);
        assertThat(response.getJson().propertyNames()).containsExactly("error");
        assertThat(response.getJson().get("error").asString())
                .isEqualTo("no source \"manged\"; did you mean \"managed\"?");
    }

    @Test
    void fileSourceServesLastValidVersionOnDisk() {
        assertThat(platen.getPage("/news")).isEqualTo("<news>one</news>");
        site.write("data/news.xml", "<news>tw");
        assertThat(SourceSite.getLastError(platen, "news")).startsWith("data/news.xml:1:");
        assertThat(platen.getPage("/news")).isEqualTo("<news>one</news>");
        site.write("data/news.xml", "<news>two</news>");
        await().until(() -> platen.getPage("/news").equals("<news>two</news>"));
        site.delete("data/news.xml");
        await().until(() -> platen.getPage("/news").isEmpty());
        assertThat(SourceSite.getLastError(platen, "news")).isEqualTo("there is no file data/news.xml");
    }

    @Test
    void fileChangeReloadsDependents() {
        upstream.setHandler("/follower", respondWithXml("<one/>"));
        assertThat(platen.getPage("/follower") + platen.getPage("/wide")).isEqualTo("<one/>a 0");
        upstream.setHandler("/follower", respondWithXml("<two/>"));
        site.write("data/flag.xml", "<b/>");
        await().until(() -> upstream.countRequests("/follower") == 2);
        await().until(() -> (platen.getPage("/follower") + platen.getPage("/wide")).equals("<two/>b 0"));
    }

    @Test
    void confinesFileParameterToDirectory() {
        assertThat(platen.getPage("/named?id=a")).contains("<string>é</string>");
        assertThat(List.of("b", "../private", "", "..%5Cprivate"))
                .allSatisfy(id ->
                        assertThat(platen.get("/named?id=" + id).getStatus()).isEqualTo(404));
    }

    @Test
    void omitsParameterValueFromFileError() {
        site.write("data/named/token.json", "[1,]");
        assertThat(platen.get("/named?id=token").getStatus()).isEqualTo(503);
        assertThat(SourceSite.getLastError(platen, "named"))
                .startsWith("data/named/{id}.json: Invalid JSON input on line 1");
    }

    @Test
    void globSourceSortsPagesAndSkipsInvalidFiles() {
        assertThat(platen.getPage("/posts").replace('"', '\'')).isEqualTo("""
                <rows page='1' size='2' offset='0' next='2'>\
                <row name='b' path='data/posts/deep/b.xml' slug='deep/b'><title>B</title><rank>10</rank></row>\
                <row name='a' path='data/posts/a.xml' slug='a'><title>A</title><rank>9</rank></row></rows>""");
        assertThat(platen.getPage("/posts?p=2"))
                .endsWith("<row name=\"c\" path=\"data/posts/c.xml\" slug=\"c\"/></rows>");
        site.write("data/posts/bad.xml", "<post").write("data/posts/d.xml", createPostXml("D", 11));
        await().until(() -> platen.getPage("/posts").contains("<title>D</title>"));
        await().until(() -> SourceSite.getLastError(platen, "posts").startsWith("data/posts/bad.xml:1:"));
    }

    @Test
    void filesCanBeDownloaded() {
        TestResponse response = platen.get("/people").assertOk();
        assertThat(response.getHeader("Content-Disposition")).contains("people.csv");
        assertThat(response.getText()).isEqualTo("\uFEFF\"says\"\r\n\"'@home\"\r\n");
    }

    @Test
    void downloadRequiresPageRoles() {
        TestResponse response = platen.get("/guarded");
        assertThat(response.getStatus()).isBetween(302, 403);
        assertThat(response.getText()).doesNotContain("@home");
    }

    @Test
    void limitsConcurrentDownloads() throws IOException {
        Generation generation = platen.getBean(ArmedGenerationHolder.class).getGeneration();
        PageRequest request = new PageRequest(
                generation,
                generation.router().routes().getPagePaths().get("/people"),
                generation.parsePath("", "/people", null),
                PageArguments.NONE);
        CsvDownloadService downloads = platen.getBean(CsvDownloadService.class);
        try (CsvTempFile first = downloads.createFile(request);
                // Another test's download may not have been closed yet.
                CsvTempFile second =
                        await().ignoreExceptions().until(() -> downloads.createFile(request), Objects::nonNull)) {
            assertThat(second.getSize()).isEqualTo(first.getSize());
            assertThat(platen.get("/people").getStatus()).isEqualTo(503);
        }
        platen.get("/people").assertOk();
    }

    @Test
    void notifiesListenerOfLocalChangesOnly() {
        List<SourceChange> notifications = new ArrayList<>();
        SourceService sources = new SourceService(
                platen.getBean(SourceRegistry.class),
                platen.getBean(SourceInputProvider.class),
                () -> List.of(notifications::add));
        sources.invalidate(List.of("named"));
        sources.applyRemoteChange(new SourceChange(SourceChange.Action.REMOVE, Set.of("named")));
        assertThat(notifications).containsExactly(new SourceChange(SourceChange.Action.INVALIDATE, Set.of("named")));
    }

    @Test
    void refreshReportsEveryErrorWithLocation() {
        String invalidSources = """
                <source name='a' depends='b'><sql>SELECT :id</sql></source>
                <source name='b' depends='a'><sql>SELECT 1</sql></source>
                <source name='c' cron='0 0 0 30 2 *' zone='Mars'><sql>DELETE FROM t</sql></source>
                <source name='d'><http url='http://{host}/x'/></source>
                <source name='e'><http url='${NOT_SET}/{id}'/></source>
                <source name='f'><file path='data/../site.xml'/></source>
                <source name='g'><files glob='data/[ab].xml'><column name='t' select='/*['/></files></source>
                <source name='h' depends='json' retry='0'/>
                <source name='i'><sql vendor='mysql'>SELECT 1</sql></source>
                <source name='j'><http url='http://x/${KEY}|'><header name='Host' value='${KEY}'/></http></source>
                """;
        site.replace("site.xml", "'en fr'>\n", "'en fr'>\n" + invalidSources).write("pages/wrong.xml", """
                <page stylesheet='xsl/site.xsl'><param name='ide'/>
                <data source='nwes'/>
                <data source='a' page='lang'/>
                <data source='news' name='ide' page='ide'/>
                <data source='news' name='user'/></page>""");
        try {
            List<String> diagnostics = platen.getRefreshErrors();
            Stream.of(
                            "pages/wrong.xml:2: no source \"nwes\" in site.xml; did you mean \"news\"?",
                            "pages/wrong.xml:3: the source \"a\" uses the parameter \"id\", but this page has no <param>",
                            "pages/wrong.xml:3: the name \"lang\" is reserved",
                            "pages/wrong.xml:4: a <param> and a <data> would both be $ide",
                            "pages/wrong.xml:4: only <sql>, <files>, <search> and a CSV <file> have rows to page",
                            "pages/wrong.xml:5: the name \"user\" is reserved",
                            "site.xml:3: sources depend on each other in a cycle: a > b > a",
                            "site.xml:4: cron=\"0 0 0 30 2 *\" must be a schedule",
                            "site.xml:4: zone=\"Mars\" must be a time zone",
                            "site.xml:4: a source's SQL must be a query that only reads, but this one contains DELETE",
                            "site.xml:5: url must start with http:// or https:// and a host",
                            "site.xml:6: ${NOT_SET} is not set",
                            "site.xml:7: path=\"data/../site.xml\" is not accessible",
                            "site.xml:8: glob=\"data/[ab].xml\" may use only",
                            "site.xml:8: select is not valid XPath",
                            "site.xml:9: depends on \"json\", whose ttl=\"0\"",
                            "site.xml:9: <source> takes one of",
                            "site.xml:10: the database is h2, but this source has no <sql> for it",
                            "site.xml:11: url is not a valid URL",
                            "site.xml:11: the header \"Host\" cannot be set")
                    .forEach(expected -> assertThat(diagnostics)
                            .as(expected)
                            .anyMatch(diagnostic -> diagnostic.startsWith(expected)));
            assertThat(diagnostics).hasSize(20).noneMatch(diagnostic -> diagnostic.contains(SECRET));
        } finally {
            site.replace("site.xml", invalidSources, "").delete("pages/wrong.xml");
        }
    }
}
