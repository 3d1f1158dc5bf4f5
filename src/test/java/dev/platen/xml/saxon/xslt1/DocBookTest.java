package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.platen.testing.MemorySite;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Debian's {@code docbook-xsl}, unmodified, on the DocBook documents that come with it. The files are in {@code data/}:
 * in {@code public/} the reference is Chromium, which lacks the EXSLT functions that these stylesheets test for.
 */
@Tag("slow")
class DocBookTest {

    private static final Path DOCBOOK_DIRECTORY = Path.of("/usr/share/xml/docbook/stylesheet/docbook-xsl");
    private static final MemorySite SITE = new MemorySite();

    @BeforeAll
    static void copyIntoSite() throws IOException {
        assumeTrue(Files.isDirectory(DOCBOOK_DIRECTORY), "docbook-xsl is not installed");
        try (Stream<Path> files = Files.walk(DOCBOOK_DIRECTORY)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                SITE.withFile("data/" + DOCBOOK_DIRECTORY.relativize(file), Files.readAllBytes(file));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "html/docbook.xsl, roundtrip/specifications.xml, ISO-8859-1",
        "html/docbook.xsl, common/refentry.xml, ISO-8859-1",
        "html/docbook.xsl, template/titlepage.xml, ISO-8859-1",
        "xhtml/profile-docbook.xsl, common/common.xml, UTF-8"
    })
    void matchesLibxsltOutline(String stylesheet, String document, String encoding, @TempDir Path directory)
            throws Exception {
        String expected = Xsltproc.run(
                DOCBOOK_DIRECTORY.resolve(stylesheet),
                DOCBOOK_DIRECTORY.resolve(document),
                directory,
                Charset.forName(encoding));

        assertThat(Outline.of(SITE.render("data/" + document, "data/" + stylesheet)))
                .hasSizeGreaterThan(500)
                .isEqualTo(Outline.of(expected));
    }
}
