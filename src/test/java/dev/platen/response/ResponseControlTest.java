package dev.platen.response;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.ContentDisposition;
import org.springframework.web.util.UriUtils;

class ResponseControlTest {

    private static final String APP = "https://app.example";

    @AutoClose
    private static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet="xsl/site.xsl" redirect-origins="https://pay.example:443">
                      <header name="Content-Security-Policy" value="default-src 'self';
                                                                    img-src *"/>
                      <header name="X-Layer" value="site"/>
                      <cors path="/api/{*rest}" origins="https://app.example"/>
                      <cors path="/open.txt" origins="*"/>
                    </site>""")
            .write("public/open.txt", "open")
            .write("public/untrusted.xml", TestSite.createStyledDocument("untrusted.xsl", "<a/>"))
            .write("public/untrusted.xsl", createPrintingStylesheet("", "p:header('X-Layer', 'untrusted')"))
            .write("pages/api/items.xml", "<page><header name='x-layer' value='page'/></page>")
            .write("pages/api/post.xml", "<page><form><refuse status='409'/></form></page>")
            .write("pages/report.xml", "<page filename='report-{n}.txt'><param name='n'/></page>")
            .addPage(
                    "echo",
                    "<param name='name' default='X-Layer'/><param name='value'/>",
                    createPrintingStylesheet("name value", "p:header($name, $value)"))
            .addPage("go", "<param name='to'/>", createPrintingStylesheet("to", "p:redirect($to), 'ignored'"))
            .addPage("moved", "", createPrintingStylesheet("", "p:redirect(p:url('/'), 301)"))
            .addPage(
                    "tags",
                    "<param name='n' type='integer' multiple='true' max='9'/>",
                    createPrintingStylesheet("n", "count($n), sum($n)"))
            .addPage(
                    "fixed",
                    "<param name='paper' value='A4'/><param name='lang' value='de'/>",
                    createPrintingStylesheet("paper lang", "$paper, $lang"));

    @AutoClose
    private static final RunningPlaten platen = RunningPlaten.start(site, "server.servlet.context-path=/app");

    private static TestResponse get(String path, String... headers) {
        return platen.get("/app" + path, headers);
    }

    private static String encode(String value) {
        return UriUtils.encode(value, UTF_8);
    }

    @AfterEach
    void deleteInvalidPage() {
        site.delete("pages/invalid.xml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/open.txt", "/missing", "/moved"})
    void sendsSiteHeadersWithEveryResponse(String path) {
        assertThat(get(path).getHeader("Content-Security-Policy")).isEqualTo("default-src 'self'; img-src *");
    }

    @Test
    void pageHeaderReplacesSiteHeader() {
        assertThat(get("/api/items").getHeader("X-Layer")).isEqualTo("page");
    }

    @Test
    void cachesStylesheetHeaderWithPage() {
        get("/echo?value=first");
        assertThat(get("/echo?value=second").getHeader("X-Layer")).isEqualTo("second");
        TestResponse cached = get("/echo?value=first");
        assertThat(cached.getHeader("Cache-Status")).contains("hit");
        assertThat(cached.getHeader("X-Layer")).isEqualTo("first");
    }

    @Test
    void encodesLineBreaksAndNonAsciiInHeaderValue() {
        TestResponse response =
                get("/echo?value=" + encode("é\r\nSet-Cookie: a=b")).assertOk();
        assertThat(response.getHeader("X-Layer")).isEqualTo("%C3%A9%0D%0ASet-Cookie: a=b");
        assertThat(response.getHeader("Set-Cookie")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"set-cookie", "Content-Length", "Cache-Control", "Location", "Access-Control-Allow-Origin", "a b"
            })
    void rejectsReservedOrMalformedHeaderName(String name) {
        assertThat(get("/echo?value=1&name=" + encode(name)).getStatus()).isEqualTo(500);
    }

    @Test
    void publicStylesheetCannotSetHeaders() {
        TestResponse response = get("/untrusted.xml", "Accept", "text/html", "Upgrade-Insecure-Requests", "1");
        assertThat(response.getStatus()).isEqualTo(500);
        assertThat(response.getHeader("X-Layer")).isEqualTo("site");
    }

    @ParameterizedTest
    @CsvSource({
        "/a b?q=é, /app/a%20b?q=%C3%A9",
        "/app/linked, /app/linked",
        "?page=2, /app/go?page=2",
        "sibling, /app/sibling",
        "/\\other.example, /app/%5Cother.example",
        "https://PAY.example/cart, https://PAY.example/cart"
    })
    void resolvesRedirectLocation(String url, String expected) {
        TestResponse response = get("/go?to=" + encode(url));
        assertThat(response.getStatus()).isEqualTo(302);
        assertThat(response.getHeader("Location")).isEqualTo(expected);
        assertThat(response.getText()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://other.example/",
                "//other.example",
                "///other.example",
                "http://pay.example/",
                "https://pay.example@other.example/",
                "https:other.example",
                "javascript:void(0)"
            })
    void rejectsRedirectToUnlistedOrigin(String url) {
        TestResponse response = get("/go?to=" + encode(url));
        assertThat(response.getStatus()).isEqualTo(500);
        assertThat(response.getHeader("Location")).isEmpty();
    }

    @Test
    void redirectsWithGivenStatus() {
        assertThat(get("/moved").getStatus()).isEqualTo(301);
    }

    @Test
    void renderCommandFollowsRedirect() throws IOException {
        try (TestSite redirecting = createRedirectingSite()) {
            assertThat(CommandResult.runPlaten("render", redirecting.getRoot(), "/moved")
                            .assertSuccess()
                            .getStdout())
                    .isEqualTo("2");
        }
    }

    @Test
    void exportWritesRedirectPage() throws IOException {
        try (TestSite redirecting = createRedirectingSite()) {
            Path outputDirectory = redirecting.resolvePath("../out");
            CommandResult.runPlaten("export", redirecting.getRoot(), outputDirectory)
                    .assertSuccess();
            assertThat(outputDirectory.resolve("moved/index.html")).content().contains("url=/tags?n=1&amp;n=2");
        }
    }

    private static TestSite createRedirectingSite() {
        return TestSite.createMinimal()
                .addPage("moved", "", createPrintingStylesheet("", "p:redirect('/tags?n=1&amp;n=2')"))
                .addPage("tags", "<param name='n' multiple='true'/>", createPrintingStylesheet("n", "count($n)"));
    }

    @Test
    void keepsRequestTextInFilenameAsText() {
        String header = get("/report?n=" + encode("../é\";\r\nx=y")).getHeader("Content-Disposition");
        assertThat(header).startsWith("attachment");
        assertThat(ContentDisposition.parse(header).getFilename()).isEqualTo("report-.._é____x_y.txt");
    }

    @Test
    void allowsListedOrigin() {
        TestResponse response = get("/api/items", "Origin", APP);
        assertThat(response.getHeader("Access-Control-Allow-Origin")).isEqualTo(APP);
        assertThat(response.getHeader("Access-Control-Allow-Credentials")).isEmpty();
        assertThat(response.getHeader("Vary")).contains("Origin");
    }

    @Test
    void allowsAnyOriginForStaticFile() {
        assertThat(get("/open.txt", "Origin", APP).assertOk().getHeader("Access-Control-Allow-Origin"))
                .isEqualTo("*");
    }

    @ParameterizedTest
    @CsvSource({"/api/items, https://other.example", "/, https://app.example"})
    void grantsNothingToUnlistedOriginOrPath(String path, String origin) {
        assertThat(get(path, "Origin", origin).assertOk().getHeader("Access-Control-Allow-Origin"))
                .isEmpty();
    }

    @Test
    void allowsPreflightOfListedOrigin() {
        TestResponse response = PlatenClient.send(
                "OPTIONS",
                platen.getUrl("/app/api/post"),
                null,
                "Origin",
                APP,
                "Access-Control-Request-Method",
                "POST",
                "Access-Control-Request-Headers",
                "authorization");
        assertThat(response.getStatus()).isEqualTo(204);
        assertThat(response.getHeader("Access-Control-Allow-Origin")).isEqualTo(APP);
        assertThat(response.getHeader("Access-Control-Allow-Headers")).isEqualTo("authorization");
    }

    @ParameterizedTest
    @CsvSource({
        "https://app.example, application/json, 409",
        "https://other.example, application/json, 403",
        "https://app.example, application/x-www-form-urlencoded, 403"
    })
    void runsCrossOriginFormOnlyForJsonFromListedOrigin(String origin, String mediaType, int expected) {
        TestResponse response = PlatenClient.send(
                "POST",
                platen.getUrl("/app/api/post"),
                "{}",
                "Origin",
                origin,
                "Sec-Fetch-Site",
                "cross-site",
                "Content-Type",
                mediaType);
        assertThat(response.getStatus()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"'', 0 0", "n=1, 1 1", "n=1&n=&n=2, 2 3", "n=1&n=3, 2 4"})
    void passesRepeatedParameterAsSequence(String query, String expected) {
        assertThat(get("/tags?" + query).getText()).isEqualTo(expected);
    }

    @Test
    void validatesEachRepeatedValue() {
        assertThat(get("/tags?n=1&n=10").getStatus()).isEqualTo(400);
    }

    @Test
    void limitsRepeatedValueCount() {
        assertThat(get("/tags?" + "n=1&".repeat(200)).getText()).isEqualTo("200 200");
        assertThat(get("/tags?" + "n=1&".repeat(201)).getStatus()).isEqualTo(400);
    }

    @Test
    void requestCannotSetConstant() {
        TestResponse response = get("/fixed?paper=Letter&lang=fr");
        assertThat(response.getText()).isEqualTo("A4 de");
        assertThat(response.getHeader("Content-Language")).isEqualTo("de");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <page><header name='Set-Cookie' value='a'/></page> | the header Set-Cookie is reserved
            <page filename='{nr}'/> | filename uses {nr}, but no <param>
            <page filename='{n}'><param name='n' multiple='true'/></page> | filename needs one value
            <page><param name='n' multiple='true'/><form><check><sql>SELECT 1 + :n</sql></check></form></page> | the parameter "n" is multiple
            <page><param name='n' value='1' default='2'/></page> | value makes the parameter a constant
            <page><param name='n' type='integer' value='x'/></page> | the value must be a whole number
            """)
    void rejectsInvalidDeclaration(String template, String message) {
        site.write("pages/invalid.xml", template);
        assertThat(platen.getRefreshErrors()).singleElement().asString().startsWith("pages/invalid.xml:1: " + message);
    }
}
