package dev.platen.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HTTP as browsers and proxies expect it, below a context path. */
class HttpTest {

    private static final String LONG_TEXT = "0123456789".repeat(500);

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write(
                    "site.xml",
                    "<site languages='en fr' stylesheet='xsl/site.xsl'><redirect path='/old' to='/été'/>"
                            + "<state name='color'/></site>")
            .write("pages/long.xml", "<page max-age='2m'><content>" + LONG_TEXT + "</content></page>")
            .addPage("link", "", TestSite.createPrintingStylesheet("path", "$path, p:url('/a')"))
            .addPage("html", "", TestSite.createStylesheet("<xsl:template match='/'><html/></xsl:template>"))
            .addPage("xml", "", TestSite.createStylesheet("<xsl:template match='/'><a/></xsl:template>"))
            .addPage(
                    "json",
                    "",
                    TestSite.createStylesheet(
                            "<xsl:output method='json'/><xsl:template match='/'><xsl:sequence select=\"map{'a': 1}\"/></xsl:template>"))
            .addPage(
                    "feed",
                    "",
                    TestSite.createStylesheet(
                            "<xsl:output media-type='application/atom+xml' encoding='ISO-8859-1'/><xsl:template match='/'><a>é</a></xsl:template>"))
            .addPage("400", "", TestSite.createPrintingStylesheet("reason", "'Sorry.', $reason"))
            .addPage("number", "<param name='n' type='integer'/>", TestSite.createPrintingStylesheet("n", "$n"))
            .addPage("echo", "<param name='q'/>", TestSite.createPrintingStylesheet("q", "$q"))
            .write("pages/cafe\u0301.xml", "<page><content>menu</content></page>")
            .write("pages/form.xml", "<page><form redirect='/'><remember name='color' value='red'/></form></page>")
            .write("public/photo[1]|^.txt", "photo")
            .write("public/long.css", LONG_TEXT)
            .write("public/a.txt", "é")
            .write("public/a b.mjs", "");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site, "server.servlet.context-path=/shop");

    @ParameterizedTest
    @CsvSource({"large.mp4, false", "large.css, true"})
    void servesLargeFile(String name, boolean compressed) {
        String text = LONG_TEXT.repeat(400);
        site.write("public/" + name, text);

        assertThat(platen.getPage("/shop/" + name)).isEqualTo(text);
        assertThat(platen.get("/shop/" + name, "Accept-Encoding", "gzip").getBytes().length < text.length())
                .isEqualTo(compressed);
        assertThat(PlatenClient.send("HEAD", platen.getUrl("/shop/" + name), "").getHeader("Content-Length"))
                .isEqualTo(String.valueOf(text.length()));
        assertThat(platen.get("/shop/" + name, "Range", "bytes=3-5").getText()).isEqualTo("345");
    }

    @Test
    void countsResponsesByStatus() {
        platen.get("/shop/nowhere");

        await().untilAsserted(() -> assertThat(platen.getActuator("prometheus").getText())
                .containsPattern(
                        "http_server_requests_seconds_count\\{.*outcome=\"CLIENT_ERROR\",status=\"404\".*} [1-9]"));
    }

    @Test
    void linksIncludeContextPath() {
        assertThat(platen.getPage("/shop/fr/link")).isEqualTo("/link /shop/fr/a");
    }

    @Test
    void redirectsIncludeContextPath() {
        assertThat(platen.get("/shop/old").getHeader("Location")).isEqualTo("/shop/%C3%A9t%C3%A9");
    }

    @ParameterizedTest
    @CsvSource({
        "/shop/,text/plain;charset=UTF-8",
        "/shop/html,text/html;charset=UTF-8",
        "/shop/xml,application/xml;charset=UTF-8",
        "/shop/json,application/json;charset=UTF-8",
        "/shop/feed,application/atom+xml;charset=ISO-8859-1",
        "/shop/long.css,text/css",
        "/shop/a.txt,text/plain;charset=UTF-8",
        "/shop/a%20b.mjs,text/javascript"
    })
    void sendsMediaTypeWithNosniff(String path, String type) {
        TestResponse response = platen.get(path, "Accept", "image/png").assertOk();
        assertThat(response.getHeader("Content-Type")).isEqualTo(type);
        assertThat(response.getHeader("X-Content-Type-Options")).isEqualTo("nosniff");
    }

    @Test
    void encodesBodyInDeclaredCharset() {
        assertThat(new String(platen.get("/shop/feed").getBytes(), StandardCharsets.ISO_8859_1))
                .contains("<a>é</a>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/long", "/shop/long.css"})
    void headHasTheHeadersOfGetAndNoBody(String path) throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "HEAD " + path, "Host: localhost"))
                .startsWith("HTTP/1.1 200")
                .contains("Content-Length: 5000", "ETag: " + platen.get(path).getHeader("ETag"))
                .endsWith("\r\n\r\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/long", "/shop/long.css"})
    void returns304ForUnchangedContentAfterRefresh(String path) {
        String etag = platen.get(path).getHeader("ETag");
        platen.refresh();

        assertThat(platen.get(path, "If-None-Match", "\"other\", " + etag)).hasToString("304 ");
        assertThat(platen.get(path, "If-None-Match", "\"other\"").getStatus()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/long", "/shop/long.css"})
    void compressesTextWhenClientAcceptsGzip(String path) throws IOException {
        TestResponse response = platen.get(path, "Accept-Encoding", "br, gzip;q=0.5");

        assertThat(response.getHeader("Content-Encoding")).isEqualTo("gzip");
        assertThat(response.getHeader("Vary")).containsIgnoringCase("Accept-Encoding");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(response.getBytes())))
                .hasContent(LONG_TEXT);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(
                        platen.get(path, "Accept-Encoding", "gzip").getBytes())))
                .as("the second time")
                .hasContent(LONG_TEXT);
        assertThat(platen.getPage(path, "Accept-Encoding", "gzip;q=0")).isEqualTo(LONG_TEXT);
    }

    @Test
    void setsLanguageHeaders() {
        assertThat(platen.get("/shop/").getHeader("Vary")).containsIgnoringCase("Accept-Language");
        assertThat(platen.get("/shop/fr/").getHeader("Vary")).doesNotContainIgnoringCase("Accept-Language");
        assertThat(platen.get("/shop/fr/").getHeader("Content-Language")).isEqualTo("fr");
    }

    @Test
    void setsCacheControlFromMaxAge() {
        assertThat(platen.get("/shop/").getHeader("Cache-Control")).isEqualTo("no-cache");
        assertThat(platen.get("/shop/long").getHeader("Cache-Control")).isEqualTo("max-age=120");
    }

    @Test
    void servesRangesOfUnchangedFile() {
        TestResponse part = platen.get("/shop/long.css", "Range", "bytes=2-3001", "Accept-Encoding", "gzip");
        assertThat(part).hasToString("206 " + LONG_TEXT.substring(2, 3002));
        assertThat(part.getHeader("Content-Range")).isEqualTo("bytes 2-3001/5000");

        assertThat(platen.get("/shop/long.css", "Range", "bytes=-2", "If-Range", part.getHeader("ETag")))
                .hasToString("206 89");
        assertThat(platen.get("/shop/long.css", "Range", "bytes=-2", "If-Range", part.getHeader("Last-Modified")))
                .hasToString("206 89");
        assertThat(platen.get("/shop/long.css", "Range", "bytes=-2", "If-Range", "\"older\""))
                .hasToString("200 " + LONG_TEXT);
    }

    @Test
    void returns416ForUnsatisfiableRange() {
        assertThat(platen.get("/shop/long.css", "Range", "bytes=9000-").getStatus())
                .isEqualTo(416);
    }

    @ParameterizedTest
    @CsvSource({
        "POST,/shop/,405",
        "DELETE,/shop/long.css,405",
        "PUT,/shop/long,405",
        "PROPFIND,/shop/long,405",
        "OPTIONS,/shop/,200",
        "POST,/shop/none,404"
    })
    void listsAllowedMethods(String method, String path, int status) {
        TestResponse response = PlatenClient.send(method, platen.getUrl(path), null);
        assertThat(response.getStatus()).isEqualTo(status);
        assertThat(response.getHeader("Allow")).isEqualTo(status == 404 ? "" : "GET, HEAD, OPTIONS");
    }

    @Test
    void aCorsPreflightIsGrantedNothing() {
        TestResponse response = PlatenClient.send(
                "OPTIONS",
                platen.getUrl("/shop/"),
                null,
                "Origin",
                "http://other.example",
                "Access-Control-Request-Method",
                "POST");

        assertThat(response.getStatus()).isLessThan(500);
        assertThat(response.getHeader("Access-Control-Allow-Origin")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"/shop/|GET, HEAD, OPTIONS", "/shop/form|GET, HEAD, POST, OPTIONS", "/shop/none|''"})
    void aPreflightListsOnlyTheMethodsOfItsUrl(String path, String expectedMethods) {
        TestResponse response = PlatenClient.send(
                "OPTIONS",
                platen.getUrl(path),
                null,
                "Origin",
                "http://other.example",
                "Access-Control-Request-Method",
                "PUT");

        assertThat(response.getHeader("Allow")).isEqualTo(expectedMethods);
    }

    @ParameterizedTest
    @CsvSource({"resumed.css, identity", "resumed.zip, gzip"})
    void aDownloadResumesWithTheEtagOfItsFullResponse(String name, String acceptedEncoding) {
        site.write("public/" + name, LONG_TEXT);
        String etag =
                platen.get("/shop/" + name, "Accept-Encoding", acceptedEncoding).getHeader("ETag");

        assertThat(platen.get("/shop/" + name, "Range", "bytes=4998-", "If-Range", etag))
                .hasToString("206 89");
    }

    @Test
    void aCompressedDownloadIsNotResumedWithUncompressedBytes() {
        String etag = platen.get("/shop/long.css", "Accept-Encoding", "gzip").getHeader("ETag");

        assertThat(platen.get("/shop/long.css", "Range", "bytes=10-", "If-Range", etag))
                .hasToString("200 " + LONG_TEXT);
    }

    @Test
    void rangesMayComeInAnyOrder() {
        assertThat(platen.get("/shop/long.css", "Range", "bytes=4997-,1-2").getText())
                .containsSubsequence("\n789\r", "\n12\r");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/long", "/shop/long.css"})
    void anUncompressedResponseAlsoVariesByEncoding(String path) {
        assertThat(platen.get(path).getHeader("Vary")).containsIgnoringCase("Accept-Encoding");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/long", "/shop/long.css"})
    void ifMatchPassesOnlyForTheCurrentStrongEtag(String path) {
        String etag = platen.get(path).getHeader("ETag");

        assertThat(platen.getPage(path, "If-Match", "\"other\", " + etag)).isEqualTo(LONG_TEXT);
        assertThat(platen.getPage(path, "If-Match", "*")).isEqualTo(LONG_TEXT);
        assertThat(platen.get(path, "If-Match", "\"other\"").getStatus()).isEqualTo(412);
        assertThat(platen.get(path, "If-Match", "W/" + etag).getStatus()).isEqualTo(412);
    }

    @ParameterizedTest
    @CsvSource({"*, 200", "\"other\", 412"})
    void aPostObeysIfMatch(String condition, int expectedStatus) {
        TestResponse response = PlatenClient.send(
                "POST", platen.getUrl("/shop/form"), "{}", "Content-Type", "application/json", "If-Match", condition);

        assertThat(response.getStatus()).isEqualTo(expectedStatus);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            /shop/photo[1]|^.txt -> photo
            /shop/echo?f[]=1&q=a -> a
            /shop/echo?q=a|b^{c}`[d]\\e -> a|b^{c}`[d]\\e
            /shop/echo?utm=100%&q=a -> a
            /shop/echo?utm=%E9&%zz=1&=2&&q=a -> a
            /shop/echo?%71=a+b%2B=%C3%A9&q=second -> a b+=é
            """)
    void aUrlIsAcceptedAsABrowserSendsIt(String target, String expectedBody) throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET " + target, "Host: localhost"))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n" + expectedBody);
    }

    @Test
    void aRedirectKeepsAnUnencodedQuery() throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /shop/old?f[]=a|b\\", "Host: localhost"))
                .contains("Location: /shop/%C3%A9t%C3%A9?f[]=a|b\\\r\n");
    }

    @Test
    void aMalformedDeclaredParameterIsNamed() throws IOException {
        assertThat(PlatenClient.sendRaw(platen.getPort(), "GET /shop/echo?q=100%", "Host: localhost"))
                .startsWith("HTTP/1.1 400")
                .endsWith("The parameter \"q\" is badly encoded.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/caf%C3%A9", "/shop/cafe%CC%81"})
    void aPageIsFoundUnderEitherNormalizationForm(String path) {
        assertThat(platen.getPage(path)).isEqualTo("menu");
    }

    @Test
    void allAcceptLanguageLinesCount() {
        assertThat(platen.get("/shop/", "Accept-Language", "de", "Accept-Language", "fr")
                        .getHeader("Content-Language"))
                .isEqualTo("fr");
    }

    @Test
    void passesReasonToErrorPage() {
        assertThat(platen.get("/shop/number?n=x"))
                .hasToString("400 Sorry. The parameter \"n\" must be a whole number.");
    }

    @Test
    void sendsDefaultErrorPageForContainerErrors() {
        assertThat(platen.get("/shop/long.css", "Range", "bytes=9000-").getText())
                .contains("<h1>416 ");
        assertThat(platen.get("/shop/WEB-INF/a").getText()).contains("<h1>404 Not Found</h1>");
    }

    @Test
    void actuatorPathOnPagePortMentionsManagementPort() {
        TestResponse response = PlatenClient.send("POST", platen.getUrl("/shop/actuator/refresh"), null);
        assertThat(response.getStatus()).isEqualTo(404);
        assertThat(response.getText()).contains("management port");
    }
}
