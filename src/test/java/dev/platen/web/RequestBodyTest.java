package dev.platen.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Pages whose source document is the request body, and problem details, tested over HTTP. */
class RequestBodyTest {

    private static final String XML = "application/xml";
    private static final String JSON = "application/json";
    private static final String FORM = "multipart/form-data; boundary=BOUNDARY";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("data/secret.txt", "secret")
            .write("data/secret.dtd", "<!ENTITY e 'secret'>")
            .write("public/other.xsl", TestSite.createPrintingStylesheet("", "'other'"))
            .addPage("text", "<body max-size='1MB'/>", TestSite.createPrintingStylesheet("", "string(.)"))
            .addPage("small", "<body max-size='20B'/>", TestSite.createPrintingStylesheet("", "string(.)"))
            .addPage(
                    "compare",
                    "<body/><param name='json'/>",
                    TestSite.createPrintingStylesheet("json", "deep-equal(/, json-to-xml($json))"))
            .addPage("copy", "<body/><param name='method'/>", TestSite.createStylesheet("""
                    <xsl:output method="html"/>
                    <xsl:key name="lines" match="line" use="@id"/>
                    <xsl:variable name="owner" select="string(/*/@owner)"/>
                    <xsl:template match="/"><p><xsl:value-of select="$owner, key('lines', '7')"/></p></xsl:template>"""))
            .addPage("json", "<body/>", TestSite.createStylesheet("""
                    <xsl:output method="json"/>
                    <xsl:template match="/"><xsl:sequence select="map{'owner': string(/*/@owner)}"/></xsl:template>"""))
            .addPage("broken", "", TestSite.createPrintingStylesheet("", "error()"))
            .write("pages/400.xml", "<page stylesheet='xsl/errors.xsl'/>")
            .write("xsl/errors.xsl", TestSite.createPrintingStylesheet("validation", "$validation/*/error/@line"));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site,
            "platen.renderers.max=2",
            "platen.renderers.wait=60s",
            "platen.bodies.disk=1200KB",
            "platen.bodies.timeout=3s");

    private static final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static TestResponse post(String path, String type, String body, String... headers) throws Exception {
        return post(path, type, body.getBytes(UTF_8), headers);
    }

    private static TestResponse post(String path, String type, byte[] body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(platen.getUrl(path)))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Content-Type", type);
        if (headers.length > 0) {
            request.headers(headers);
        }
        return new TestResponse(client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }

    private static byte[] compress(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    /** {@code files} alternates file names and contents, in which each character is one byte. */
    private static byte[] createForm(String... files) {
        StringBuilder form =
                new StringBuilder("--BOUNDARY\r\nContent-Disposition: form-data; name=\"note\"\r\n\r\nx\r\n");
        for (int i = 0; i < files.length; i += 2) {
            form.append("--BOUNDARY\r\nContent-Disposition: form-data; name=\"f\"; filename=\"%s\"\r\n\r\n%s\r\n"
                    .formatted(files[i], files[i + 1]));
        }
        return form.append("--BOUNDARY--\r\n").toString().getBytes(ISO_8859_1);
    }

    private static Socket startPost(int length, String firstBytes) throws IOException {
        Socket socket = new Socket("localhost", platen.getPort());
        socket.getOutputStream()
                .write("POST /text HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
                        .formatted(length, firstBytes)
                        .getBytes(UTF_8));
        return socket;
    }

    private static String readStatus(Socket socket) throws IOException {
        return new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9);
    }

    private static String createElements(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "<" + prefix + i + "/>")
                .collect(Collectors.joining("", "<a>", "</a>"));
    }

    @ParameterizedTest
    @ValueSource(strings = {XML, "text/xml", "application/tei+xml", "application/x-www-form-urlencoded"})
    void xmlBodyIsSourceDocument(String type) throws Exception {
        TestResponse response = post("/text", type, "<a>é</a>").assertOk();

        assertThat(response.getText()).isEqualTo("é");
        assertThat(response.getHeader("Cache-Control")).contains("no-cache");
    }

    @Test
    void encodingComesFromCharsetDeclarationOrByteOrderMark() throws Exception {
        assertThat(post("/text", XML + ";charset=ISO-8859-1", "<a>é</a>".getBytes(ISO_8859_1))
                        .getText())
                .isEqualTo("é");
        assertThat(post("/text", XML, "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>".getBytes(ISO_8859_1))
                        .getText())
                .isEqualTo("é");
        assertThat(post("/text", XML, "<a>é</a>".getBytes(UTF_16)).getText()).isEqualTo("é");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"a\":[1.50,-2e3,true,null,{},[]],\"\":\"\",\"a\":\"<é\\ud83d\\ude00\\n\"}",
                "{\"\\u0000\":\"\\u0001\\ud800\"}",
                "\"text\"",
                "null"
            })
    void jsonBodyEqualsJsonToXml(String json) throws Exception {
        assertThat(post("/compare?json=" + URLEncoder.encode(json, UTF_8), JSON, json)
                        .getText())
                .isEqualTo("true");
    }

    @Test
    void gzippedBodyIsDecompressed() throws Exception {
        assertThat(post("/text", XML, compress("<a>x</a>"), "Content-Encoding", "gzip")
                        .getText())
                .isEqualTo("x");
    }

    @Test
    void uploadedFileIsSourceDocument() throws Exception {
        assertThat(post("/text", FORM, createForm("a.xml", "<a>x</a>")).getText())
                .isEqualTo("x");
        assertThat(post("/text", FORM, createForm("a.json.gz", new String(compress("[\"y\"]"), ISO_8859_1)))
                        .getText())
                .isEqualTo("y");
    }

    @Test
    void formNeedsExactlyOneFile() throws Exception {
        assertThat(post("/text", FORM, createForm("", "")).getText()).contains("400", "no file");
        assertThat(post("/text", FORM, createForm("a.xml", "<a/>", "b.xml", "<b/>"))
                        .getText())
                .contains("400", "several files");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"application/xml|<a>~<b></a>|2|6", "application/json|{~\"a\" 1}|2|5", "application/json|1 2|1|3"})
    void malformedBodyIs400WithLocation(String type, String body, int line, int column) throws Exception {
        TestResponse response = post("/text", type, body.replace('~', '\n'));

        assertThat(response.getStatus()).isEqualTo(400);
        assertThat(response.getHeader("Content-Type")).isEqualTo("application/problem+json");
        JsonNode error = response.getJson().get("errors").get(0);
        assertThat(error.get("line").asInt()).isEqualTo(line);
        assertThat(error.get("column").asInt()).isBetween(column, column + 1);
    }

    @Test
    void browserGetsSiteErrorPageWithErrors() throws Exception {
        TestResponse response = post("/text", XML, "<a>\n\n</b>", "Accept", "text/html,*/*;q=0.8");

        assertThat(response.getStatus()).isEqualTo(400);
        assertThat(response.getText()).isEqualTo("3");
    }

    @Test
    void invalidEncodingIs400() throws Exception {
        assertThat(post("/text", XML, "<a/>", "Content-Encoding", "gzip").getStatus())
                .isEqualTo(400);
        assertThat(post("/text", FORM, "--BOUNDARY\r\nContent-Dis").getStatus()).isEqualTo(400);
        assertThat(post("/text", JSON, "[\"é\"]".getBytes(ISO_8859_1)).getStatus())
                .isEqualTo(400);
        assertThat(post("/text", XML, "").getStatus()).isEqualTo(400);
    }

    @Test
    void unsupportedTypeOrEncodingIs415() throws Exception {
        assertThat(post("/text", "image/png", "<a/>").getStatus()).isEqualTo(415);
        assertThat(post("/text", XML, "<a/>", "Content-Encoding", "br").getStatus())
                .isEqualTo(415);
    }

    @Test
    void getIs405() {
        TestResponse response = platen.get("/text");

        assertThat(response.getStatus()).isEqualTo(405);
        assertThat(response.getHeader("Allow")).isEqualTo("POST, OPTIONS");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE a [<!ENTITY e SYSTEM 'site:/data/secret.txt'>]><a>&e;</a>",
                "<!DOCTYPE a SYSTEM 'site:/data/secret.dtd'><a>&e;</a>",
                "<!DOCTYPE a [<!ENTITY % p SYSTEM 'site:/data/secret.dtd'>%p;]><a>&e;</a>"
            })
    void externalEntityIsNotRead(String body) throws Exception {
        assertThat(post("/text", XML, body).getStatus()).isEqualTo(400);
    }

    @Test
    void stylesheetInstructionAndXIncludeAreIgnored() throws Exception {
        assertThat(post("/text", XML, """
                        <?xml-stylesheet type="text/xsl" href="public:/other.xsl"?>
                        <a>x<include xmlns="http://www.w3.org/2001/XInclude" href="site:/data/secret.txt" parse="text"/></a>""").getText()).isEqualTo("x");
    }

    @Test
    void maxSizeIsExact() throws Exception {
        assertThat(post("/small", XML, "<a>" + "x".repeat(13) + "</a>").getStatus())
                .isEqualTo(200);
        assertThat(post("/small", XML, "<a>" + "x".repeat(14) + "</a>").getStatus())
                .isEqualTo(413);
    }

    @Test
    void maxSizeAppliesAfterDecompression() throws Exception {
        assertThat(post("/text", XML, compress("<a>" + " ".repeat(2_000_000) + "</a>"))
                        .getStatus())
                .isEqualTo(413);
    }

    @Test
    void excessiveContentLengthIsRejectedBeforeBodyIsSent() throws Exception {
        try (Socket socket = startPost(50_000_000, "")) {
            assertThat(readStatus(socket)).isEqualTo("413");
        }
    }

    static Stream<String> getDocumentsOverLimit() {
        String entities = IntStream.range(1, 10)
                .mapToObj(i -> "<!ENTITY e%d '%s'>".formatted(i, ("&e" + (i - 1) + ";").repeat(10)))
                .collect(Collectors.joining());
        return Stream.of(
                "<a>".repeat(1001),
                "[".repeat(1001),
                "<!DOCTYPE a [<!ENTITY e0 'xxxxxxxxxx'>" + entities + "]><a>&e9;</a>",
                "<!DOCTYPE a [<!ENTITY e0 ''>" + entities + "]><a>&e9;</a>",
                "<!DOCTYPE a [<!ATTLIST b c CDATA '" + "x".repeat(10_000) + "'>]><a>" + "<b/>".repeat(200) + "</a>",
                "<a xmlns='urn:" + "x".repeat(200_000) + "'/>",
                IntStream.range(0, 2100)
                        .mapToObj("<p%d:b xmlns:p%<d='u'/>"::formatted)
                        .collect(Collectors.joining("", "<a>", "</a>")),
                createElements("n", 5001));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("getDocumentsOverLimit")
    void documentOverLimitIs413(String body) throws Exception {
        TestResponse response = post("/text", body.startsWith("[") ? JSON : XML, body);

        assertThat(response.getStatus()).as(response.getText()).isEqualTo(413);
    }

    @Test
    void documentsWithManyNamesLeaveCapacityForOthers() throws Exception {
        for (int i = 0; i < 30; i++) {
            assertThat(post("/text", XML, createElements("many" + i + "-", 4000))
                            .getStatus())
                    .isIn(200, 503);
            post("/text", XML, createElements("few" + i + "-", 50)).assertOk();
        }
    }

    @Test
    void oneSenderLeavesCapacityForLargestDocumentOfAnother() throws Exception {
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 60; i++) {
                post(
                        "/text",
                        XML,
                        createElements("flood" + round + "-" + i + "-", 1000),
                        "X-Forwarded-For",
                        "192.0.2.1");
            }
            post("/text", XML, createElements("other" + round + "-", 4000), "X-Forwarded-For", "192.0.2." + (2 + round))
                    .assertOk();
        }
    }

    @Test
    void diskQuotaIsReleasedAfterEachRequest() throws Exception {
        String text = "x".repeat(700_000);
        for (int i = 0; i < 3; i++) {
            assertThat(post("/text", XML, "<a>" + text + "</a>").getText()).isEqualTo(text);
            assertThat(post("/text", XML, "<a>" + text).getStatus()).isEqualTo(400);
        }
    }

    @Test
    void bodyOverDiskQuotaIs503() throws Exception {
        assertThat(post("/copy", XML, compress("<a>" + " ".repeat(2_000_000) + "</a>"))
                        .getStatus())
                .isEqualTo(503);
    }

    @Test
    void slowSendersHoldNoRenderer() throws Exception {
        try (Socket first = startPost(8, "<a>x");
                Socket second = startPost(8, "<a>y")) {
            post("/text", XML, "<a/>").assertOk();

            for (Socket socket : new Socket[] {first, second}) {
                socket.getOutputStream().write("</a>".getBytes(UTF_8));
                assertThat(readStatus(socket)).isEqualTo("200");
            }
        }
    }

    @Test
    void bodySlowerThanTimeoutIs408() throws Exception {
        try (Socket socket = startPost(100_000, "<a>")) {
            while (socket.getInputStream().available() == 0) {
                socket.getOutputStream().write('x');
                Thread.sleep(100);
            }
            assertThat(readStatus(socket)).isEqualTo("408");
        }
    }

    @Test
    void concurrentClientsGetOnlyTheirOwnData() throws Exception {
        ConcurrentRunner.runConcurrently(32, () -> {
            for (int i = 0; i < 4; i++) {
                String id = UUID.randomUUID().toString();
                String body = "<a owner='%s'><line id='7'>%<s</line></a>".formatted(id);
                assertThat(post("/copy", XML, body).getText()).endsWith("<p>" + id + " " + id + "</p>");
                assertThat(post("/json", FORM, createForm("a.xml", body))
                                .getJson()
                                .get("owner")
                                .asString())
                        .isEqualTo(id);
                assertThat(post("/text", JSON, "[\"" + id + "\"]").getText()).isEqualTo(id);
            }
            return true;
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/missing|404|application/json, text/plain, */*",
                "/broken|500|application/problem+json",
                "/actuator|404|text/html;q=0.5, application/ld+json",
                "/text|405|application/json"
            })
    void clientThatAsksForJsonGetsProblemDetails(String path, int status, String accept) {
        TestResponse response = platen.get(path, "Accept", accept);

        assertThat(response.getHeader("Content-Type")).isEqualTo("application/problem+json");
        assertThat(response.getJson().get("status").asInt()).isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*/*", "text/html, application/json;q=0.9", "application/json;q=0", "no type"})
    void otherClientsGetHtmlErrors(String accept) {
        assertThat(platen.get("/missing", "Accept", accept).getHeader("Content-Type"))
                .startsWith("text/html");
    }

    @Test
    void renderCommandTakesBodyFromInput() {
        assertThat(CommandResult.runWithInput("<a>x</a>", "render", site.getRoot(), "/text", "--input", "-")
                        .assertSuccess()
                        .getStdout())
                .isEqualTo("x");
    }
}
