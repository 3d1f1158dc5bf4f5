package dev.platen.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.MockUpstream;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code <proxy>} routes in a site that has one renderer. */
class ProxyRouteTest {

    private static final MockUpstream upstream = new MockUpstream();
    private static final String[] NAVIGATION = MockUpstream.createNavigationHeaders();
    private static final String SITE_XML = """
            <site stylesheet='xsl/site.xsl'>
              <header name='X-Frame-Options' value='DENY'/>
              <proxy path='/oai/{*rest}' to='${BACKEND_URL}/app'/>
              <proxy path='/styled/{*rest}' to='${BACKEND_URL}' stylesheet='xsl/route.xsl'/>
              <proxy path='/short/{*rest}' to='${BACKEND_URL}' timeout='300ms'/>
              <proxy path='/staff/{*rest}' to='${BACKEND_URL}' roles='staff'/>
            </site>""";
    private static TestSite site;
    private static RunningPlaten platen;

    @BeforeAll
    static void startPlaten() {
        site = TestSite.createMinimal()
                .write("site.xml", SITE_XML)
                .write("data/label.xml", "<label>site:</label>")
                .write(
                        "xsl/route.xsl",
                        MockUpstream.createStylesheet("", "concat(document('../data/label.xml'), document(a/@href))"));
        platen = RunningPlaten.start(
                site, "BACKEND_URL=" + upstream.getUrl(), "platen.renderers.max=1", "platen.proxy.max-concurrent=2");
    }

    @AfterAll
    static void stopServers() throws IOException {
        upstream.close();
        platen.close();
        site.close();
    }

    @Test
    void rewritesLocationAndCookieToRoute() {
        upstream.setHandler(
                "/app/login",
                exchange -> MockUpstream.sendResponse(
                        exchange,
                        303,
                        "",
                        "Location",
                        upstream.getUrl() + "/app/home?a=1",
                        "Set-Cookie",
                        "id=1; Domain=backend; Path=/app",
                        "Set-Cookie",
                        "platen-session=forged"));

        TestResponse response = platen.get("/oai/login");

        assertThat(response.getHeader("Location")).isEqualTo("/oai/home?a=1");
        assertThat(response.getHeader("Set-Cookie")).isEqualTo("id=1; Path=/oai");
    }

    @Test
    void siteHeaderReplacesUpstreamHeader() {
        upstream.addXml("/app/framed", "<a/>", "X-Frame-Options", "SAMEORIGIN");

        assertThat(platen.get("/oai/framed").getHeader("X-Frame-Options")).isEqualTo("DENY");
    }

    @Test
    void forwardsOnlyBearerTokensOfOtherIssuers() {
        platen.get("/oai/token", "Authorization", "Bearer platen_secret");
        platen.get("/oai/token", "Authorization", "Bearer other");

        assertThat(upstream.getRequests("/app/token"))
                .extracting(request -> request.headers().getFirst("Authorization"))
                .containsExactly(null, "Bearer other");
    }

    @Test
    void routeStylesheetReadsSiteAndUpstream() {
        upstream.addXml("/list", "<a href='item'/>");
        upstream.addXml("/item", "<item>upstream</item>");

        assertThat(platen.getPage("/styled/list", NAVIGATION)).isEqualTo("site:upstream");
    }

    @Test
    void upstreamStylesheetCannotReadSiteFiles() {
        upstream.addStyledXml("/app/local", "<a/>", "document('site:/data/label.xml')");

        assertThat(platen.get("/oai/local.xml", NAVIGATION).getText()).doesNotContain("site:");
    }

    @Test
    void rolesAreCheckedBeforeUpstreamIsContacted() {
        assertThat(platen.get("/staff/report").getStatus()).isEqualTo(401);
        assertThat(upstream.getRequests("/report")).isEmpty();
    }

    @Test
    void hungUpstreamIs504() {
        upstream.setHandler("/hang", exchange -> MockUpstream.awaitLatch(new CountDownLatch(1)));

        assertThat(platen.get("/short/hang").getStatus()).isEqualTo(504);
    }

    @Test
    void drippingDocumentIs504() {
        upstream.setHandler("/drip", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/xml");
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(20_000_000);
            }
        });

        assertThat(platen.get("/short/drip", NAVIGATION).getStatus()).isEqualTo(504);
    }

    @Test
    void hungResourceHoldsNoRenderer() {
        CountDownLatch released = new CountDownLatch(1);
        upstream.addStyledXml("/app/waiting", "<a/>", "document('slow')");
        upstream.setHandler("/app/slow", exchange -> {
            MockUpstream.awaitLatch(released);
            MockUpstream.sendResponse(exchange, 200, "<d>late</d>");
        });
        upstream.addStyledXml("/app/other", "<a/>", "'other'");
        CompletableFuture<String> waiting =
                CompletableFuture.supplyAsync(() -> platen.getPage("/oai/waiting.xml", NAVIGATION));
        await().until(() -> !upstream.getRequests("/app/slow").isEmpty());

        assertThat(platen.getPage("/oai/other.xml", NAVIGATION)).isEqualTo("other");

        released.countDown();
        assertThat(waiting.join()).isEqualTo("late");
    }

    @Test
    void requestBeyondMaxConcurrentIs503() {
        CountDownLatch released = new CountDownLatch(1);
        upstream.setHandler("/app/busy", exchange -> {
            MockUpstream.awaitLatch(released);
            MockUpstream.sendResponse(exchange, 200, "done");
        });
        List<CompletableFuture<String>> openRequests = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> platen.getPage("/oai/busy"), task -> new Thread(task).start()))
                .limit(2)
                .toList();
        await().until(() -> upstream.getRequests("/app/busy").size() == 2);

        assertThat(platen.get("/oai/busy").getStatus()).isEqualTo(503);

        released.countDown();
        assertThat(openRequests).extracting(CompletableFuture::join).containsOnly("done");
    }

    @Test
    void slowClientsHoldNoPermit() throws IOException {
        upstream.setHandler("/app/endless", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(new byte[65_536]);
            }
        });
        upstream.addXml("/app/fast", "<a/>");
        URL url = URI.create(platen.getUrl("/oai/endless")).toURL();

        try (InputStream first = url.openStream();
                InputStream second = url.openStream()) {
            assertThat(first.read() + second.read()).isZero();
            await().until(() -> platen.get("/oai/fast").getStatus() == 200);
        }
        await().until(() -> platen.getActuator("upstreams")
                        .getJson()
                        .at("/upstreams/0/active")
                        .asInt()
                == 0);
    }

    @Test
    void invalidRouteRejectsRefresh() {
        site.write("site.xml", """
                <site stylesheet='xsl/site.xsl'>
                  <proxy path='/{id}/x' to='http://localhost:9000'/>
                  <proxy path='/b' to='localhost:9000'/>
                  <proxy path='/c' to='http://localhost:9000' stylesheet='xsl/absent.xsl'/>
                </site>""");
        try {
            assertThat(platen.getRefreshErrors())
                    .containsExactly(
                            "site.xml:2: path=\"/{id}/x\" must be a fixed path, or one that ends in /{*rest}",
                            "site.xml:3: to must be " + HttpUrl.BASE_URL_RULE,
                            "site.xml:4: there is no stylesheet xsl/absent.xsl");
        } finally {
            site.write("site.xml", SITE_XML);
        }
    }
}
