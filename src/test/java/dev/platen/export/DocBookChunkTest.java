package dev.platen.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.platen.testing.CommandResult;
import dev.platen.testing.TestSite;
import dev.platen.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.HtmlUtils;

/** Debian's {@code chunk.xsl}, unmodified and imported by its URL, on a book of XIncludes. {@code xsltproc} is the reference. */
@Tag("slow")
class DocBookChunkTest {

    private static final Path STYLESHEETS = Path.of("/usr/share/xml/docbook/stylesheet/docbook-xsl");
    private static final String DOCTYPE = """
            <!DOCTYPE %s PUBLIC "-//OASIS//DTD DocBook XML V4.5//EN" "http://www.oasis-open.org/docbook/xml/4.5/docbookx.dtd">
            """;
    private static final String XI = "xmlns:xi='http://www.w3.org/2001/XInclude'";

    private static TestSite createSite() {
        return TestSite.createEmpty()
                .copy(STYLESHEETS, "xsl/docbook")
                .write(
                        "site.xml",
                        "<site catalog='data/catalog.xml'><route path='/manual/{*file}' page='pages/manual.xml'/></site>")
                .write("pages/manual.xml", """
                        <page document='data/book.xml' stylesheet='xsl/manual.xsl' result-document='{file}'>
                          <param name='file' default='index.html'/>
                        </page>""")
                .write("data/catalog.xml", """
                        <catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>
                          <nextCatalog catalog='../xsl/docbook/catalog.xml'/>
                          <public publicId='-//OASIS//DTD DocBook XML V4.5//EN' uri='book.dtd'/>
                        </catalog>""")
                .write("data/book.dtd", "<!ENTITY product 'Caf&#233;'><!ATTLIST section id ID #IMPLIED>")
                .write("xsl/manual.xsl", """
                        <xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>
                          <xsl:import href='http://docbook.sourceforge.net/release/xsl/current/html/chunk.xsl'/>
                          <xsl:param name='generate.consistent.ids' select='1'/>
                          <xsl:param name='chunk.quietly' select='1'/>
                        </xsl:stylesheet>""")
                .write("data/book.xml", DOCTYPE.formatted("book") + """
                        <book %s><bookinfo><title>The &product; manual</title></bookinfo>
                          <xi:include href='chapters/start.xml'/>
                          <xi:include href='chapters/reference.xml'/>
                          <appendix id='notes'><title>Notes</title>
                            <xi:include href='shared.xml' xpointer='licence'/>
                            <xi:include href='absent.xml'><xi:fallback><para>Nothing yet.</para></xi:fallback></xi:include>
                          </appendix>
                        </book>""".formatted(XI))
                .write("data/chapters/start.xml", DOCTYPE.formatted("chapter") + """
                        <chapter id='start' %s><title>Start</title>
                          <para>See <xref linkend='options'/>.<footnote id='note'><para>Or not.</para></footnote></para>
                          <section id='install'><title>Install &product;</title>
                            <programlisting><xi:include href='run.sh' parse='text'/></programlisting></section>
                          <section id='steps'><title>Steps</title>
                            <orderedlist><listitem><para>One → two</para></listitem></orderedlist></section>
                        </chapter>""".formatted(XI))
                .write("data/chapters/run.sh", "make <in >out && echo ok\n")
                .write("data/chapters/reference.xml", """
                        <chapter id='reference'><?dbhtml dir='ref'?><title>Reference</title>
                          <section id='overview'><title>Overview</title><para>Back to <xref linkend='install'/>.</para></section>
                          <section id='options'><title>Options</title>
                            <table id='all'><title>All</title><tgroup cols='2'>
                              <tbody><row><entry>a</entry><entry>b</entry></row></tbody></tgroup></table></section>
                        </chapter>""")
                .write("data/shared.xml", DOCTYPE.formatted("article") + """
                        <article><section id='unused'><title>Unused</title><para/></section>
                          <section id='licence'><title>Licence</title><para>Free.</para></section></article>""");
    }

    @Test
    void exportedChunksMatchXsltproc() throws Exception {
        assumeTrue(Files.isDirectory(STYLESHEETS), "docbook-xsl is not installed");
        try (TestSite site = createSite()) {
            Path expected = Files.createDirectory(site.resolvePath("../expected"));
            Tools.runProgram(
                    "env",
                    "XML_CATALOG_FILES=" + site.resolvePath("data/catalog.xml"),
                    Tools.requireProgram("xsltproc").toString(),
                    "--nonet",
                    "--xinclude",
                    "--output",
                    expected + "/",
                    site.resolvePath("xsl/manual.xsl").toString(),
                    site.resolvePath("data/book.xml").toString());

            CommandResult.runPlaten("export", site.getRoot(), site.resolvePath("../out"))
                    .assertSuccess();

            Map<String, String> expectedFiles = readFiles(expected);
            Map<String, String> actualFiles = readFiles(site.resolvePath("../out/manual"));
            assertThat(actualFiles.keySet())
                    .contains("index.html", "ref/ch02s02.html")
                    .isEqualTo(expectedFiles.keySet());
            expectedFiles.forEach(
                    (name, text) -> assertThat(actualFiles.get(name)).as(name).isEqualTo(text));
        }
    }

    private static Map<String, String> readFiles(Path directory) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                texts.put(
                        directory.relativize(file).toString(), normalizeReferences(Files.readString(file, ISO_8859_1)));
            }
        }
        return texts;
    }

    /** The serializers differ in how they write a character outside ASCII, and in the final line break. */
    private static String normalizeReferences(String html) {
        return Pattern.compile("&(nbsp|#\\d{3,}|#x\\p{XDigit}{2,});")
                .matcher(html.stripTrailing())
                .replaceAll(reference -> HtmlUtils.htmlUnescape(reference.group()));
    }
}
