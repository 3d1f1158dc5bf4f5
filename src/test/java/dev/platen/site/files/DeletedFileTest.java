package dev.platen.site.files;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStyledDocument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import dev.platen.xml.FileVersion;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A deleted file's content is never served as the last valid version of a malformed file with the same name. */
class DeletedFileTest {

    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet="xsl/site.xsl">
                      <source name="xml"><file path="data/a.xml"/></source>
                      <source name="json"><file path="data/a.json"/></source>
                      <source name="brief"><file path="data/brief.xml"/></source>
                    </site>""")
            .addPage("xml", "<data source='xml'/>", createPrintingStylesheet("xml", "$xml"))
            .addPage("json", "<data source='json'/>", createPrintingStylesheet("json", "$json"))
            .addPage("brief", "<data source='brief'/>", createPrintingStylesheet("brief", "$brief"))
            .write("data/brief.xml", "<a>withdrawn</a>")
            .write("data/a.xml", "<a>withdrawn</a>")
            .write("data/a.json", "[\"withdrawn\"]")
            .write("public/text.xsl", createPrintingStylesheet("", "."));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site);

    /** No request reads {@code path} while it is absent, so the deletion is repeated until a poll detects it. */
    private static void recreateWithoutRequest(String path, String text) {
        LiveContentFiles content = platen.getBean(LiveContentFiles.class);
        FileVersion original = content.pollVersion(path);
        await().atMost(TIMEOUT).until(() -> {
            site.delete(path);
            Thread.sleep(600);
            site.write(path, text);
            return !content.pollVersion(path).hasSameLineage(original);
        });
        content.invalidateVersions();
    }

    @Test
    void discardsDocumentAfter404() {
        site.write("public/requested.xml", createStyledDocument("text.xsl", "<a>withdrawn</a>"));
        assertThat(platen.getPage("/requested.html")).isEqualTo("withdrawn");
        site.delete("public/requested.xml");
        await().atMost(TIMEOUT).until(() -> platen.get("/requested.html").getStatus() == 404);

        site.write("public/requested.xml", createStyledDocument("text.xsl", "<a>"));
        platen.getBean(LiveContentFiles.class).invalidateVersions();

        assertThat(platen.get("/requested.html").getStatus()).isEqualTo(500);
    }

    @Test
    void discardsDocumentAfterPolledDeletion() {
        site.write("public/idle.xml", createStyledDocument("text.xsl", "<a>withdrawn</a>"));
        assertThat(platen.getPage("/idle.html")).isEqualTo("withdrawn");

        recreateWithoutRequest("public/idle.xml", createStyledDocument("text.xsl", "<a>"));

        assertThat(platen.get("/idle.html").getStatus()).isEqualTo(500);
    }

    @Test
    void discardsFileSourceAfterDeletionThatItsOwnPollMissed() {
        assertThat(platen.getPage("/brief")).isEqualTo("withdrawn");

        site.delete("data/brief.xml");
        assertThat(platen.getBean(LiveContentFiles.class).pollVersion("data/brief.xml"))
                .isNull();
        site.write("data/brief.xml", "<malformed");

        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(platen.getPage("/brief")).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"/xml, data/a.xml", "/json, data/a.json"})
    void discardsFileSourceAfterPolledDeletion(String url, String path) {
        assertThat(platen.getPage(url)).isEqualTo("withdrawn");

        recreateWithoutRequest(path, "<malformed");

        // A parse error starts with the path and a colon; the error for a missing file does not.
        await().atMost(TIMEOUT)
                .until(() -> platen.getActuator("sources").getText().contains(path + ":"));
        assertThat(platen.getPage(url)).isEmpty();
    }
}
