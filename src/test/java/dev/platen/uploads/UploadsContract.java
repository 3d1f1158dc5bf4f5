package dev.platen.uploads;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.accounts.credentials.BearerTokenService;
import dev.platen.database.Database;
import dev.platen.testing.CommandResult;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.ContentDisposition;
import org.springframework.jdbc.core.simple.JdbcClient;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class UploadsContract {

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String BOUNDARY = "5f0c3a7e91d24b68";

    /** A part of a multipart body; a text part if {@code filename} is null. */
    @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
    record Part(String name, String filename, String mediaType, byte[] content) {

        static Part ofText(String name, String text) {
            return new Part(name, null, null, text.getBytes(UTF_8));
        }

        static Part ofFile(String name, String filename, String mediaType, String text) {
            return new Part(name, filename, mediaType, text.getBytes(UTF_8));
        }
    }

    private TestSite site;
    RunningPlaten platen;
    JdbcClient jdbc;

    abstract TestDatabase getVendor();

    static TestSite createSite() {
        TestSite site = TestSite.createMinimal()
                .write("site.xml", """
                        <site stylesheet="xsl/site.xsl">
                          <accounts/>
                          <source name="paper"><sql>SELECT id, scan FROM paper WHERE id = :id</sql></source>
                        </site>""")
                .write(
                        "records/paper.xml",
                        "<record><field name='title' unique='true'/><field name='scan' type='file' required='true'/></record>")
                .write(
                        "xsl/form.xsl",
                        createPrintingStylesheet("forms", "$forms//form/@enctype, $forms//field/(@type, @accept)"))
                .write("pages/add.xml", """
                        <page stylesheet="xsl/form.xsl"><form redirect="/file?id={paper_id}">
                          <field name="title"/><field name="scan" type="file" accept=".xml .html image/*" max-size="300KB"/>
                          <insert record="paper"/>
                        </form></page>""")
                .write(
                        "schema/count.xsd",
                        "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='count' type='int'/></schema>")
                .write(
                        "pages/checked.xml",
                        "<page><form><field name='scan' schema='schema/count.xsd'/><insert record='paper'/></form></page>")
                .write("pages/several.xml", """
                        <page><form><field name="scan" type="file" multiple="true" max-size="1KB"/><insert record="paper" each="scan"/></form></page>""")
                .write("pages/edit.xml", """
                        <page><param name="id" type="integer"/><form><field name="title"/><field name="scan"/>
                          <update record="paper" overwrite="true"><where name="id" from="id"/></update>
                        </form></page>""")
                .write(
                        "pages/file.xml",
                        "<page><param name='id' type='integer'/><data source='paper'/><download data='paper' column='scan'/></page>")
                .write(
                        "pages/wrong-column.xml",
                        "<page><param name='id' type='integer'/><data source='paper'/><download data='paper' column='id'/></page>")
                .write(
                        "pages/view.xml",
                        "<page><param name='id' type='integer'/><data source='paper'/><document data='paper' column='scan'/></page>");
        CommandResult.runPlaten("generate", site.getRoot()).assertSuccess();
        return site;
    }

    @BeforeAll
    void startServer() {
        TempDatabase database = getVendor().create();
        site = createSite();
        platen = RunningPlaten.start(site, database.getSettings());
        jdbc = platen.getBean(JdbcClient.class);
    }

    @AfterEach
    void deleteInvalidPage() {
        site.delete("pages/invalid.xml");
    }

    @AfterAll
    void stopServer() throws IOException {
        if (platen != null) {
            platen.close();
            site.close();
        }
    }

    static TestResponse postParts(RunningPlaten server, String path, String idempotencyKey, Part... parts)
            throws Exception {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Part part : parts) {
            String fileHeaders = part.filename() == null
                    ? ""
                    : "; filename=\"" + part.filename() + "\"\r\nContent-Type: " + part.mediaType();
            body.write(("--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"" + part.name() + "\""
                            + fileHeaders + "\r\n\r\n")
                    .getBytes(UTF_8));
            body.write(part.content());
            body.write("\r\n".getBytes(UTF_8));
        }
        body.write(("--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.getUrl(path)))
                .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
                .header("Accept", "application/json")
                .header("Idempotency-Key", idempotencyKey)
                .header(
                        "Authorization",
                        "Bearer "
                                + server.getBean(BearerTokenService.class)
                                        .issueToken("uploader", List.of())
                                        .secret())
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.toByteArray()))
                .build();
        return new TestResponse(HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray()));
    }

    static byte[] createRandomBytes(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    private TestResponse post(String path, Part... parts) throws Exception {
        return postParts(platen, path, "", parts);
    }

    /** Returns the query that selects the new record. */
    private String upload(Part... parts) throws Exception {
        return post("/add", parts).assertOk().getHeader("Location").substring("/file".length());
    }

    int countFiles(String name) {
        return jdbc.sql("SELECT COUNT(*) FROM platen_files WHERE name = ?")
                .param(name)
                .query(Integer.class)
                .single();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 65_536, 65_537, 307_200})
    void downloadsStoredBytesUnchanged(int size) throws Exception {
        byte[] content = createRandomBytes(size);
        TestResponse download = platen.get("/file" + upload(new Part("scan", "a.png", "image/png", content)))
                .assertOk();
        assertThat(download.getBytes()).isEqualTo(content);
        assertThat(download.getHeader("Content-Type")).isEqualTo("image/png");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/html", "image/svg+xml", "text/javascript", "application/xml"})
    void servesActiveContentAsSandboxedAttachment(String mediaType) throws Exception {
        TestResponse download = platen.get("/file" + upload(Part.ofFile("scan", "../é😀.html", mediaType, "<p>a</p>")));
        assertThat(download.getHeader("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(download.getHeader("Content-Security-Policy")).isEqualTo("sandbox");
        ContentDisposition disposition = ContentDisposition.parse(download.getHeader("Content-Disposition"));
        assertThat(disposition.isAttachment()).isTrue();
        assertThat(disposition.getFilename()).isEqualTo("é😀.html");
    }

    @Test
    void rejectsRecordKeyAsFileId() throws Exception {
        String query = upload(Part.ofFile("scan", "a.xml", "text/xml", "private"));
        assertThat(platen.get("/wrong-column" + query).getStatus()).isEqualTo(500);
    }

    @Test
    void returns404IfQueryHasNoRow() {
        assertThat(platen.get("/file?id=-1").getStatus()).isEqualTo(404);
    }

    @Test
    void rendersCurrentFileAsSourceDocument() throws Exception {
        String query = upload(Part.ofFile(
                "scan", "a.xml", "text/xml", "<?xml-stylesheet type='text/xsl' href='other.xsl'?><a>first</a>"));
        assertThat(platen.getPage("/view" + query)).isEqualTo("first");
        post("/edit" + query, Part.ofFile("scan", "b.xml", "text/xml", "<a>second</a>"))
                .assertOk();
        assertThat(platen.getPage("/view" + query)).isEqualTo("second");
    }

    @Test
    void updateWithoutFileKeepsStoredFile() throws Exception {
        String query = upload(Part.ofFile("scan", "a.xml", "text/xml", "kept"));
        post("/edit" + query, Part.ofText("title", "renamed"), Part.ofFile("scan", "", "application/octet-stream", ""))
                .assertOk();
        assertThat(platen.getPage("/file" + query)).isEqualTo("kept");
    }

    @Test
    void storesEachFileOfMultipleField() throws Exception {
        post(
                        "/several",
                        Part.ofFile("scan", "several", "text/plain", "1"),
                        Part.ofFile("scan", "several", "text/plain", "2"))
                .assertOk();
        assertThat(jdbc.sql(
                                "SELECT COUNT(*) FROM paper p JOIN platen_files f ON f.id = p.scan WHERE f.name = 'several'")
                        .query(Integer.class)
                        .single())
                .isEqualTo(2);
    }

    @Test
    void rollsBackFileWithRejectedSubmission() throws Exception {
        upload(Part.ofText("title", "taken"), Part.ofFile("scan", "a.xml", "text/xml", "a"));
        assertThat(post("/add", Part.ofText("title", "taken"), Part.ofFile("scan", "rejected.xml", "text/xml", "b"))
                        .getText())
                .contains("form.taken");
        assertThat(countFiles("rejected.xml")).isZero();
    }

    @Test
    void storesDuplicateSubmissionOnce() throws Exception {
        for (String content : List.of("same", "same", "edited")) {
            postParts(platen, "/add", "key", Part.ofFile("scan", "twice.xml", "text/xml", content))
                    .assertOk();
        }
        assertThat(countFiles("twice.xml")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "a.exe, 1, form.file-type",
        "a.xml, 307201, form.file-size",
        "'', 0, form.required",
        ", 1, form.file-missing"
    })
    void reportsInvalidFileAtField(String filename, int size, String expectedKey) throws Exception {
        TestResponse response = post(
                "/add",
                new Part("scan", filename, "text/plain", "1".repeat(size).getBytes(UTF_8)));
        assertThat(response.getStatus()).isEqualTo(422);
        assertThat(response.getText()).contains(expectedKey);
    }

    @Test
    void rejectsBodyAboveTotalLimit() throws Exception {
        assertThat(post("/add", new Part("scan", "a.xml", "text/xml", new byte[1_500_000]))
                        .getStatus())
                .isEqualTo(413);
    }

    @Test
    void storesFileThatMatchesSchema() throws Exception {
        post("/checked", Part.ofFile("scan", "valid.xml", "text/xml", "<count>1</count>"))
                .assertOk();
        assertThat(jdbc.sql("SELECT size FROM platen_files WHERE name = 'valid.xml'")
                        .query(Integer.class)
                        .single())
                .isEqualTo(16);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n<count>many</count>", "\n<count>1</other>"})
    void reportsSchemaOrSyntaxErrorWithLine(String document) throws Exception {
        TestResponse response = post("/checked", Part.ofFile("scan", "invalid.xml", "text/xml", document));
        assertThat(response.getStatus()).isEqualTo(422);
        assertThat(response.getText()).contains("form.file-invalid", "Line 2, column ");
        assertThat(countFiles("invalid.xml")).isZero();
    }

    @Test
    void limitsFileCount() throws Exception {
        Part[] parts = Collections.nCopies(21, Part.ofFile("scan", "a", "text/plain", "a"))
                .toArray(Part[]::new);
        assertThat(post("/several", parts).getStatus()).isEqualTo(413);
    }

    @Test
    void describesFileFieldToStylesheet() {
        assertThat(platen.getPage("/add")).contains("multipart/form-data", "file", ".xml,.html,image/*");
    }

    @Test
    void deletesOnlyUnreferencedFilesAfterGracePeriod() throws Exception {
        String query = upload(Part.ofFile("scan", "replaced.xml", "text/xml", "old"));
        post("/edit" + query, Part.ofFile("scan", "current.xml", "text/xml", "new"))
                .assertOk();

        collectFiles(Duration.ZERO);
        collectFiles(Duration.ofHours(23));
        assertThat(countFiles("replaced.xml")).isOne();
        collectFiles(Duration.ofHours(25));

        assertThat(countFiles("replaced.xml")).isZero();
        assertThat(platen.getPage("/file" + query)).isEqualTo("new");
    }

    void collectFiles(Duration offset) {
        new UnreferencedFileCollector(platen.getBean(Database.class), Clock.offset(Clock.systemUTC(), offset))
                .collectFiles();
    }

    @Test
    void rejectsIntegerFieldForFileColumn() {
        site.write(
                "pages/invalid.xml",
                "<page><form><field name='scan' type='integer'/><insert record='paper'/></form></page>");
        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .contains("both or neither must be of type file");
    }
}
