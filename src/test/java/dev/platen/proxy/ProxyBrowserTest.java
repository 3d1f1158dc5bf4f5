package dev.platen.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.Chromium;
import dev.platen.testing.MockUpstream;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

/** Chromium without XSLT uses a backend with a session, a form, an import and {@code document()} through Platen. */
@Tag("slow")
class ProxyBrowserTest {

    private static final MockUpstream backend = new MockUpstream();

    /** What Chromium's own XSLT makes of the backend's page after sign-in. */
    private static final String EXPECTED_BODY = "<h1>Hello, ann</h1><ul><li>apple</li><li>Pear</li></ul>";

    private static RunningPlaten platen;
    private static ChromeDriver browser;

    @BeforeAll
    static void startServers() {
        backend.addXml("/layout.xsl", MockUpstream.createModule("""
                <xsl:template match='/'><html><body><xsl:apply-templates/></body></html></xsl:template>"""));
        backend.addXml("/login.xsl", MockUpstream.createModule("""
                <xsl:import href='layout.xsl'/>
                <xsl:template match='login'><form method='post' action='/session'><input name='user'/></form></xsl:template>"""));
        backend.addXml("/login", TestSite.createStyledDocument("login.xsl", "<login/>"));
        backend.setHandler(
                "/session",
                exchange -> MockUpstream.sendResponse(
                        exchange,
                        303,
                        "",
                        "Location",
                        backend.getUrl() + "/",
                        "Set-Cookie",
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8) + "; Path=/; HttpOnly"));
        addProtectedXml("/", TestSite.createStyledDocument("home.xsl", "<home user='USER'/>"));
        addProtectedXml("/items.xml", "<items><item>apple</item><item>Pear</item></items>");
        addProtectedXml("/home.xsl", MockUpstream.createModule("""
                <xsl:import href='layout.xsl'/>
                <xsl:output indent='no'/>
                <xsl:template match='home'>
                  <h1>Hello, <xsl:value-of select='@user'/></h1>
                  <ul><xsl:for-each select="document('items.xml')//item"><li><xsl:value-of select='.'/></li></xsl:for-each></ul>
                </xsl:template>"""));
        platen = RunningPlaten.start(Path.of("unused"), null, "platen.proxy.url=" + backend.getUrl());
        browser = startBrowser("--disable-features=XSLT");
    }

    private static ChromeDriver startBrowser(String featureSwitch) {
        return Chromium.start(new ChromeOptions()
                .addArguments(
                        featureSwitch, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"));
    }

    private static void addProtectedXml(String path, String xml) {
        backend.setHandler(path, exchange -> {
            String cookie = exchange.getRequestHeaders().getFirst("Cookie");
            if (cookie == null) {
                MockUpstream.sendResponse(exchange, 302, "", "Location", backend.getUrl() + "/login");
            } else {
                MockUpstream.sendResponse(exchange, 200, xml.replace("USER", cookie.substring("user=".length())));
            }
        });
    }

    @AfterAll
    static void stopServers() {
        if (browser != null) {
            browser.quit();
        }
        platen.close();
        backend.close();
    }

    private static boolean hasXslt(ChromeDriver driver) {
        return (Boolean) driver.executeScript("return typeof XSLTProcessor !== 'undefined'");
    }

    /** Returns the markup of the page that follows sign-in. */
    private static String signIn(ChromeDriver driver, String url) {
        driver.get(url);
        driver.findElement(By.name("user")).sendKeys("ann\n");
        await().until(() -> !driver.findElements(By.tagName("h1")).isEmpty());
        return ((String) driver.executeScript("return document.body.innerHTML")).strip();
    }

    @Test
    void browserWithoutXsltSignsInThroughProxy() {
        assertThat(signIn(browser, platen.getUrl("/"))).isEqualTo(EXPECTED_BODY);
        assertThat(browser.getCurrentUrl()).isEqualTo(platen.getUrl("/"));
        assertThat(hasXslt(browser)).isFalse();
    }

    @Test
    void nativeXsltProducesExpectedPage() {
        ChromeDriver nativeBrowser = startBrowser("--enable-features=XSLT");
        try {
            Assumptions.assumeTrue(hasXslt(nativeBrowser), "this Chromium has no XSLT");

            assertThat(signIn(nativeBrowser, backend.getUrl() + "/")).contains(EXPECTED_BODY);
        } finally {
            nativeBrowser.quit();
        }
    }

    @Test
    void consoleShowsUpstream() {
        platen.get("/login");

        browser.get(platen.getActuatorUrl("console"));

        await().untilAsserted(() ->
                assertThat(browser.findElement(By.id("upstreams")).getText()).contains(backend.getUrl(), " ms"));
    }
}
