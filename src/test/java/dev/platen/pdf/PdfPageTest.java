package dev.platen.pdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.platen.testing.CommandResult;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.PdfFile;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import javax.xml.transform.sax.SAXResult;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.TransformerFactoryImpl;
import org.apache.fop.apps.FopFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Tests {@code format="pdf"} over HTTP. */
@Tag("slow")
@ExtendWith(OutputCaptureExtension.class)
class PdfPageTest {

    private static final String VALUE = "<xsl:value-of select='$value'/>";
    private static final String SVG =
            "<svg " + PdfTestSite.SVG_NAMESPACES + " width='90mm' height='90mm' viewBox='0 0 9 9'>%s</svg>";
    private static final String INLINE_SVG =
            "<block><instream-foreign-object>" + SVG + "</instream-foreign-object></block>";
    private static final String METADATA = """
            <declarations><x:xmpmeta xmlns:x='adobe:ns:meta/'><r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\
            <r:Description r:about='' xmlns:dc='http://purl.org/dc/elements/1.1/' xmlns:xmp='http://ns.adobe.com/xap/1.0/'>\
            <dc:title>Report</dc:title><xmp:CreateDate>2020-02-03T12:00:00Z</xmp:CreateDate>\
            <xmp:ModifyDate>2020-03-04T12:00:00+01:00</xmp:ModifyDate></r:Description></r:RDF></x:xmpmeta>\
            <pdf:embedded-file xmlns:pdf='http://xmlgraphics.apache.org/fop/extensions/pdf' filename='a.xml' src='data/a.xml'/>\
            </declarations>""";

    /** Cells and blocks with equal attributes, of which some resolve differently in each context. */
    private static final String BORDERS = """
            <xsl:for-each select="'collapse', 'separate'"><table table-layout='fixed' width='100%' border-collapse='{.}'>\
            <table-column/><table-column/><table-body>\
            <xsl:for-each select="'solid red', 'solid blue', 'dashed red', 'groove green', 'solid red'"><table-row>\
            <table-cell border='1pt {.}' padding='1pt'><block line-height='0'/></table-cell>\
            <table-cell border='1pt {.}' padding='1pt' background-color='yellow'><block/></table-cell>\
            </table-row></xsl:for-each></table-body></table></xsl:for-each>\
            <xsl:for-each select='1 to 2'><block-container width='{. * 30}mm' font-size='{. * 4}pt' border-top='{.}pt solid' \
            writing-mode="{('lr-tb', 'rl-tb')[current()]}"><block border='0.5em solid'/><block border='solid' padding-top='5%'/>\
            <block border-top='inherit'/><block border-left='2pt solid' padding='2pt'/></block-container></xsl:for-each>""";

    private static TestSite site;
    private static RunningPlaten platen;

    @BeforeAll
    static void startServer() throws IOException {
        site = TestSite.createMinimal()
                .write("data/a.xml", "<a/>")
                .write("records/secret.png", PdfTestSite.createPng(0));
        PdfTestSite.addPage(site, "text", "<block>" + VALUE + "</block>");
        PdfTestSite.addPage(site, "font", "<block font-family='{$value}'>office Ж</block>");
        PdfTestSite.addPage(site, "image", "<block><external-graphic src='{$value}' content-width='90mm'/></block>");
        PdfTestSite.addPage(site, "background", "<block background-image='{$value}'>text</block>");
        PdfTestSite.addPage(
                site, "svg-image", INLINE_SVG.formatted("<image width='9' height='9' xlink:href='{$value}'/>"));
        PdfTestSite.addPage(site, "svg-use", INLINE_SVG.formatted("<use xlink:href='{$value}#a'/>"));
        PdfTestSite.addPage(
                site,
                "svg-css",
                INLINE_SVG.formatted(
                        "<style type='text/css'>@import url(" + VALUE + ");</style><rect width='9' height='9'/>"));
        PdfTestSite.addPage(
                site,
                "svg-filter",
                INLINE_SVG.formatted(
                        "<filter id='f'><feImage xlink:href='{$value}'/></filter><rect width='9' height='9' filter='url(#f)'/>"));
        PdfTestSite.addPage(site, "svg-text", INLINE_SVG.formatted("<text y='5' font-size='1'>" + VALUE + "</text>"));
        PdfTestSite.addPage(
                site, "paper", "<block-container height='90mm' background-image='{$value}'><block/></block-container>");
        PdfTestSite.addPage(site, "borders", BORDERS);
        PdfTestSite.addPage(
                site,
                "level1",
                "<pdf profile='PDF/A-1a'/>",
                "",
                "<table><table-header><table-cell><block>é</block></table-cell></table-header><table-body><table-cell><block/></table-cell></table-body></table>");
        PdfTestSite.addPage(site, "invalid", "<table-cell/>");
        PdfTestSite.addPage(site, "tagged", "<pdf tagged='true'/>", "", "<block role='H1'>Heading</block>");
        PdfTestSite.addPage(site, "archive", "<pdf profile='PDF/A-3a PDF/UA-1'/>", METADATA, "<block>Archived</block>");
        PdfTestSite.addPage(
                site,
                "posted",
                "<body/>",
                "",
                "<block><xsl:value-of select='order'/><external-graphic src='{order/@logo}'/></block>");
        platen = RunningPlaten.start(site, "platen.renderers.wait=60s");
    }

    @AfterAll
    static void stopServer() throws IOException {
        platen.close();
        site.close();
    }

    private static String createUrl(String page, String value) {
        return "/" + page + "?value=" + URLEncoder.encode(value, UTF_8);
    }

    private static PdfFile getPdf(String page, String value) throws IOException {
        return PdfFile.of(platen.get(createUrl(page, value)).assertOk().getBytes());
    }

    /** Returns the error that the server logs for the page. */
    private static String getError(String page, String value, CapturedOutput log) {
        int offset = log.length();
        assertThat(platen.get(createUrl(page, value)).getStatus()).isEqualTo(500);
        return log.toString().substring(offset);
    }

    @Test
    void respondsWithThePdfMediaType() {
        assertThat(platen.get("/text?value=a").getHeader("Content-Type")).isEqualTo("application/pdf");
    }

    @Test
    void defaultFontCoversLatinGreekAndCyrillic() throws Exception {
        assertThat(getPdf("text", "Łódź € Αθήνα Київ").extractText()).isEqualTo("Łódź € Αθήνα Київ");
    }

    @Test
    void invisibleCharactersNeedNoGlyph() throws Exception {
        assertThat(getPdf("text", "1\u202F000 a\u2060b\u2066c\u00ADd").extractText())
                .doesNotContain("#")
                .contains("000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"漢", "😀"})
    void missingGlyphIsALocatedError(String character, CapturedOutput log) {
        assertThat(getError("text", "a" + character, log))
                .contains(
                        "xsl/text.xsl:3:",
                        "\"Liberation Sans\" has no glyph for U+%04X".formatted(character.codePointAt(0)));
    }

    @Test
    void missingGlyphInSvgIsALocatedError(CapturedOutput log) {
        assertThat(getError("svg-text", "a漢", log)).contains("xsl/svg-text.xsl:3:", "U+6F22");
    }

    @Test
    void svgTextIsText() throws Exception {
        assertThat(getPdf("svg-text", "Київ").extractText()).isEqualTo("Київ");
    }

    @Test
    void invalidFoIsALocatedError(CapturedOutput log) {
        assertThat(getError("invalid", "", log)).contains("xsl/invalid.xsl:3:", "is not a valid child of \"fo:flow\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"image", "background", "svg-image", "svg-use", "svg-css", "svg-filter"})
    void missingResourceIsALocatedError(String page, CapturedOutput log) {
        assertThat(getError(page, "data/missing.svg", log)).contains("xsl/" + page + ".xsl:3:", "data/missing.svg");
    }

    @Test
    void corruptImageIsALocatedError(CapturedOutput log) {
        site.write("data/corrupt.png", "This file is text, although its name says otherwise.".repeat(9));
        assertThat(getError("image", "data/corrupt.png", log)).contains("xsl/image.xsl:3:", "data/corrupt.png");
    }

    @ParameterizedTest
    @ValueSource(strings = {"image", "background", "svg-image", "svg-filter"})
    void fileOutsideTheAccessScopeIsRejected(String page, CapturedOutput log) {
        assertThat(getError(page, "records/secret.png", log)).contains("outside the access scope");
        assertThat(getError(page, site.resolvePath("records/secret.png").toUri().toString(), log))
                .contains("xsl/" + page + ".xsl:3:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"image", "background", "svg-image", "svg-use", "svg-css", "svg-filter"})
    void noHostIsContacted(String page, CapturedOutput log) throws IOException {
        try (ServerSocket host = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            assertThat(getError(page, "http://localhost:" + host.getLocalPort() + "/a.svg", log))
                    .contains("xsl/" + page + ".xsl:3:");
            host.setSoTimeout(1);
            assertThatThrownBy(host::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"image", "svg-image", "svg-filter"})
    void editedImageInvalidatesTheCachedPage(String page) throws Exception {
        String path = "public/" + page + ".png";
        site.write(path, PdfTestSite.createPng(0xFF0000));
        assertThat(getPdf(page, path).getCenterColor()).isEqualTo(0xFF0000);
        site.write(path, PdfTestSite.createPng(0x0000FF));
        await().untilAsserted(
                        () -> assertThat(getPdf(page, path).getCenterColor()).isEqualTo(0x0000FF));
    }

    @Test
    void svgFileDependsOnItsRelativeReferences() throws Exception {
        site.write("data/art/main.svg", SVG.formatted("<use xlink:href='part.svg#a'/>"))
                .write("data/art/part.svg", SVG.formatted("<rect id='a' width='9' height='9' fill='red'/>"));
        assertThat(getPdf("image", "data/art/main.svg").getCenterColor()).isEqualTo(0xFF0000);
        site.replace("data/art/part.svg", "red", "blue");
        await().untilAsserted(
                        () -> assertThat(getPdf("image", "data/art/main.svg").getCenterColor())
                                .isEqualTo(0x0000FF));
    }

    /** The first PDF's properties are still reachable, so FOP's process-wide cache would return its image. */
    @Test
    void editedBackgroundImageShows() throws Exception {
        site.write("data/paper.svg", SVG.formatted("<rect width='9' height='9' fill='red'/>"));
        assertThat(getPdf("paper", "data/paper.svg").getCenterColor()).isEqualTo(0xFF0000);
        site.replace("data/paper.svg", "red", "blue");
        await().untilAsserted(() ->
                assertThat(getPdf("paper", "data/paper.svg").getCenterColor()).isEqualTo(0x0000FF));
    }

    @Test
    void bordersEqualThoseOfPlainFop() throws Exception {
        // Platen configures FOP's classes, so it must use them first.
        byte[] actual = platen.get("/borders").assertOk().getBytes();
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        FopFactory factory = FopFactory.newInstance(site.getRoot().toUri());
        new TransformerFactoryImpl()
                .newTransformer(
                        new StreamSource(site.resolvePath("xsl/borders.xsl").toFile()))
                .transform(
                        new StreamSource(new StringReader("<a/>")),
                        new SAXResult(
                                factory.newFop("application/pdf", expected).getDefaultHandler()));

        assertThat(readPageContent(actual))
                .contains("1 0 0 RG", "0 0 1 RG")
                .isEqualTo(readPageContent(expected.toByteArray()));
    }

    /** Returns the decompressed streams that have a graphics state operator. */
    private static String readPageContent(byte[] pdf) throws IOException {
        StringBuilder content = new StringBuilder();
        Matcher stream = Pattern.compile("/FlateDecode\\s*>>\\s*stream\\r?\\n").matcher(new String(pdf, ISO_8859_1));
        while (stream.find()) {
            String text = new String(inflateStream(pdf, stream.end()), ISO_8859_1);
            content.append(text.startsWith("q\n") ? text : "");
        }
        return content.toString();
    }

    @Test
    void familyNameMayOmitItsSpaces() throws Exception {
        assertThat(getPdf("font", "LiberationMono").inspect("pdffonts")).contains("LiberationMono");
    }

    @Test
    void dataUriIsAnImage() throws Exception {
        assertThat(getPdf("image", createDataUri(0x00FF00)).getCenterColor()).isEqualTo(0x00FF00);
    }

    @Test
    void editedFontAppliesAfterARefresh() throws Exception {
        Path fonts = Path.of("/usr/share/fonts/opentype/cantarell");
        assumeTrue(Files.isDirectory(fonts), "fonts-cantarell is not installed");
        for (String style : List.of("Regular", "Light")) {
            site.write("fonts/brand.otf", Files.readAllBytes(fonts.resolve("Cantarell-" + style + ".otf")));
            platen.refresh();
            PdfFile pdf = getPdf("font", "Cantarell");
            assertThat(pdf.inspect("pdffonts")).contains("Cantarell-" + style);
            assertThat(Normalizer.normalize(pdf.extractText(), Normalizer.Form.NFKC))
                    .isEqualTo("office Ж");
        }
    }

    @Test
    void familyWithoutNormalWeightUsesItsNearestWeight() throws Exception {
        Path fonts = Path.of("/usr/share/fonts/opentype/cantarell");
        assumeTrue(Files.isDirectory(fonts), "fonts-cantarell is not installed");
        site.write("fonts/brand.otf", Files.readAllBytes(fonts.resolve("Cantarell-Bold.otf")));
        platen.refresh();

        assertThat(getPdf("font", "Cantarell").inspect("pdffonts")).contains("Cantarell-Bold");
    }

    @Test
    void corruptFontRejectsTheRefresh() {
        site.write("fonts/corrupt.ttf", "not a font");
        try {
            assertThat(platen.getRefreshErrors())
                    .singleElement()
                    .asString()
                    .contains("fonts/corrupt.ttf", "cannot be used");
        } finally {
            site.delete("fonts/corrupt.ttf");
        }
    }

    @Test
    void unknownProfileRejectsTheRefresh() {
        PdfTestSite.addPage(site, "unknown", "<pdf profile='PDF/A-9'/>", "", "");
        try {
            assertThat(platen.getRefreshErrors())
                    .singleElement()
                    .asString()
                    .contains("pages/unknown.xml", "not \"PDF/A-9\"");
        } finally {
            site.delete("pages/unknown.xml");
        }
    }

    @Test
    void taggedPdfHasAStructureTree() throws Exception {
        assertThat(getPdf("tagged", "").inspect("pdfinfo", "-struct-text")).contains("H1", "\"Heading\"");
    }

    @Test
    void profilesAreDeclaredInTheMetadata() throws Exception {
        assertThat(getPdf("archive", "").inspect("pdfinfo", "-meta"))
                .contains("<pdfaid:part>3<", "<pdfaid:conformance>A<", "<pdfuaid:part>1<");
    }

    @Test
    void pdfA1HasNoCrossReferenceStream() {
        assertThat(new String(platen.get("/level1").assertOk().getBytes(), ISO_8859_1))
                .contains("\nxref\n")
                .doesNotContain("/XRef");
    }

    /** The page has an "é", whose components are glyphs of the subset too. */
    @Test
    void pdfA1ListsTheGlyphsOfItsFontSubset() throws IOException {
        byte[] pdf = platen.get("/level1").assertOk().getBytes();
        ByteBuffer font = ByteBuffer.wrap(readReferencedStream(pdf, "FontFile2"));
        int maxpOffset = font.getInt(new String(font.array(), ISO_8859_1).indexOf("maxp") + 8);
        int glyphCount = font.getShort(maxpOffset + 4);

        assertThat(glyphCount).isBetween(4, 7);
        assertThat(readReferencedStream(pdf, "CIDSet")).containsExactly((byte) (0xFF << (8 - glyphCount)));
    }

    private static byte[] readReferencedStream(byte[] pdf, String key) throws IOException {
        String text = new String(pdf, ISO_8859_1);
        Matcher reference = Pattern.compile("/" + key + " (\\d+) ").matcher(text);
        assertThat(reference.find()).isTrue();
        int objectOffset = text.indexOf("\n" + reference.group(1) + " 0 obj");
        return inflateStream(pdf, text.indexOf("stream\n", objectOffset) + "stream\n".length());
    }

    private static byte[] inflateStream(byte[] pdf, int offset) throws IOException {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(pdf, offset, pdf.length - offset))) {
            return in.readAllBytes();
        }
    }

    @Test
    void attachmentIsEmbedded() throws Exception {
        assertThat(getPdf("archive", "").inspect("pdfdetach", "-list")).contains("1: a.xml");
    }

    @Test
    void allDatesComeFromTheMetadata() {
        String pdf = new String(platen.get("/archive").assertOk().getBytes(), ISO_8859_1);
        assertThat(Pattern.compile("(?:\\(D:|Date>)(\\d{4})")
                        .matcher(pdf)
                        .results()
                        .map(date -> date.group(1)))
                .hasSizeGreaterThan(3)
                .containsOnly("2020");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/archive", "/tagged"})
    void bytesDoNotDependOnTheTimeZone(String path) {
        byte[] expected = platen.get(path).assertOk().getBytes();
        TimeZone originalZone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
        try {
            assertThat(CommandResult.runPlaten("render", site.getRoot(), path)
                            .assertSuccess()
                            .getBytes())
                    .isEqualTo(expected);
        } finally {
            TimeZone.setDefault(originalZone);
        }
    }

    /** Equal bytes also prove that no glyph or image of another client's document is in the PDF. */
    @Test
    void concurrentClientsGetThePdfOfTheirOwnPostedDocument() throws Exception {
        List<String> documents = new ArrayList<>();
        List<byte[]> expected = new ArrayList<>();
        for (int index = 0; index < 32; index++) {
            String text = "client " + index + Character.toString('А' + index);
            documents.add("<order logo='%s'>%s</order>".formatted(createDataUri(index * 0x070503), text));
            expected.add(postDocument(documents.get(index)));
            assertThat(PdfFile.of(expected.get(index)).extractText()).isEqualTo(text);
        }
        AtomicInteger nextIndex = new AtomicInteger();
        ConcurrentRunner.runConcurrently(documents.size(), () -> {
            int index = nextIndex.getAndIncrement();
            for (int round = 0; round < 3; round++) {
                assertThat(postDocument(documents.get(index))).isEqualTo(expected.get(index));
            }
            return true;
        });
    }

    private static byte[] postDocument(String document) {
        return PlatenClient.send("POST", platen.getUrl("/posted"), document, "Content-Type", "application/xml")
                .assertOk()
                .getBytes();
    }

    private static String createDataUri(int rgb) throws IOException {
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(PdfTestSite.createPng(rgb));
    }

    /** Equal bytes also prove that no glyph of another client's document is in the font subset. */
    @Test
    void concurrentClientsGetTheBytesOfTheirOwnDocument() throws Exception {
        List<String> urls = IntStream.range(0, 32)
                .mapToObj(index -> createUrl("text", "client " + index + Character.toString('А' + index)))
                .toList();
        List<byte[]> expected =
                urls.stream().map(url -> platen.get(url).assertOk().getBytes()).toList();
        // A new generation has an empty page cache.
        site.write("pages/other.xml", "<page/>");
        platen.refresh();
        AtomicInteger nextIndex = new AtomicInteger();
        ConcurrentRunner.runConcurrently(urls.size(), () -> {
            int index = nextIndex.getAndIncrement();
            return assertThat(platen.get(urls.get(index)).assertOk().getBytes()).isEqualTo(expected.get(index));
        });
    }

    @Test
    void renderCommandPrintsTheBytesThatTheServerSends() {
        assertThat(CommandResult.runPlaten("render", site.getRoot(), "/archive")
                        .assertSuccess()
                        .getBytes())
                .isEqualTo(platen.get("/archive").assertOk().getBytes());
    }

    @Test
    void exportWritesThePdf(@TempDir Path outputDirectory) throws Exception {
        try (TestSite exported = TestSite.createMinimal()) {
            PdfTestSite.addPage(exported, "report", "<block>Exported</block>");
            exported.write(
                    "site.xml",
                    "<site stylesheet='xsl/site.xsl'><route path='/report.pdf' page='pages/report.xml'/></site>");
            CommandResult.runPlaten("export", exported.getRoot(), outputDirectory)
                    .assertSuccess();
            assertThat(new PdfFile(outputDirectory.resolve("report.pdf")).extractText())
                    .isEqualTo("Exported");
        }
    }
}
