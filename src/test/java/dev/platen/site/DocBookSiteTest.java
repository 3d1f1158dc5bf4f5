package dev.platen.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.http.MediaType;
import org.springframework.web.util.HtmlUtils;

/** Debian's {@code docbook-xsl}, unmodified, and the manual page that ships with it. */
@Tag("slow")
class DocBookSiteTest {

    private static final Path STYLESHEETS = Path.of("/usr/share/xml/docbook/stylesheet/docbook-xsl");
    private static final Path MANUAL = Path.of("/usr/share/doc/docbook-xsl/examples/foo.1.example_manpage.xml");

    @Test
    void refreshAppliesEditToTransitiveImport() throws IOException {
        assumeTrue(Files.exists(MANUAL), "docbook-xsl is not installed");
        String manual = Files.readString(MANUAL);
        assertThat(manual).contains("http://www.oasis-open.org/docbook/xml/");

        try (TestSite site = TestSite.createMinimal()
                        .copy(STYLESHEETS, "xsl/docbook")
                        .write("data/manual.xml", manual.replace("frobnicates", "caf&eacute; &rarr;"))
                        .write(
                                "pages/manual.xml",
                                "<page document='data/manual.xml' stylesheet='xsl/docbook/html/docbook.xsl'/>");
                RunningPlaten platen = RunningPlaten.start(site, "platen.render.timeout=60s")) {
            assertThat(decodeText(platen.get("/manual")))
                    .contains("<h2>Synopsis</h2>", "DESCRIPTION", "café →", "class=\"refnamediv\"");

            site.replace("xsl/docbook/common/en.xml", "text=\"Synopsis\"", "text=\"At a glance\"");
            site.write(
                    "xsl/docbook/html/refentry.xsl",
                    Files.readString(STYLESHEETS.resolve("html/refentry.xsl")).replace("<h2>", "<h2 class='edited'>"));
            assertThat(decodeText(platen.get("/manual"))).doesNotContain("edited", "At a glance");

            platen.refresh();
            assertThat(decodeText(platen.get("/manual"))).contains("<h2 class=\"edited\">At a glance</h2>");
        }
    }

    private static String decodeText(TestResponse page) {
        Charset charset = MediaType.parseMediaType(page.assertOk().getHeader("Content-Type"))
                .getCharset();
        return HtmlUtils.htmlUnescape(new String(page.getBytes(), charset));
    }
}
