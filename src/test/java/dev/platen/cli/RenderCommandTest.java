package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static dev.platen.testing.CommandResult.runWithInput;
import static dev.platen.testing.TestSite.createStyledDocument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RenderCommandTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal();

    @AutoClose
    final TestSite directory = TestSite.createEmpty();

    @Test
    void followsRedirectWithQueryAndLanguage() {
        site.write("site.xml", """
                        <site languages="en fr" stylesheet="xsl/site.xsl"><redirect path="/old" to="/echo"/></site>""")
                .addPage(
                        "echo",
                        "<param name='q'/>",
                        TestSite.createPrintingStylesheet("q lang", "$lang, $q")
                                .replace("'text'", "'text' encoding='ISO-8859-1'"));

        CommandResult run = runPlaten("render", site.getRoot(), "/old?q=caf%C3%A9+noir&q=second", "--lang=fr");

        assertThat(run.assertSuccess().getBytes()).isEqualTo("fr café noir".getBytes(ISO_8859_1));
        assertThat(run.getStderr()).isEqualToIgnoringNewLines("/old?q=caf%C3%A9+noir&q=second redirects to /echo");
        assertThat(site.resolvePath("../.platen")).doesNotExist();
    }

    @Test
    void failsForUnknownPath() {
        CommandResult run = runPlaten("render", directory.getRoot(), "/absent").assertExitCode(1);

        assertThat(run.getStdout()).isEmpty();
        assertThat(run.getStderr()).contains("/absent answers 404 Not Found.");
    }

    @Test
    void failsAtRenderTimeout() {
        directory
                .write("index.xml", createStyledDocument("loop.xsl", "<a/>"))
                .write("loop.xsl", TestSite.createStylesheet("""
                <xsl:template match="/" name="again"><xsl:call-template name="again"/></xsl:template>"""));

        assertThat(runPlaten("render", directory.getRoot(), "--platen.render.timeout=200ms")
                        .assertExitCode(1)
                        .getStderr())
                .startsWith("index.xml:1:1: ")
                .contains("platen.render.timeout");
    }

    @Test
    void inputReplacesSourceDocument() {
        site.write("../draft.xml", "<page><content>draft</content></page>");

        assertThat(runPlaten("render", site.getRoot(), "/", "--input", site.resolvePath("../draft.xml"))
                        .assertSuccess()
                        .getStdout())
                .isEqualTo("draft");
    }

    @Test
    void inputWithoutPathUsesItsStylesheetInstruction() {
        directory
                .write("look/name.xsl", TestSite.createPrintingStylesheet("", "name(/*)"))
                .write("deep/a.xml", createStyledDocument("../look/name.xsl", "<inside/>"))
                .write("../torn.xml", createStyledDocument("look/name.xsl", "<a>\n</b>"));

        assertThat(runWithInput(
                                createStyledDocument("look/name.xsl", "<piped/>"),
                                "render",
                                directory.getRoot(),
                                "--input=-")
                        .assertSuccess()
                        .getStdout())
                .isEqualTo("piped");
        assertThat(runPlaten("render", directory.getRoot(), "--input", directory.resolvePath("deep/a.xml"))
                        .assertSuccess()
                        .getStdout())
                .isEqualTo("inside");
        assertThat(runPlaten("render", directory.getRoot(), "--input", directory.resolvePath("../torn.xml"))
                        .assertExitCode(1)
                        .getStderr())
                .startsWith(directory.resolvePath("../torn.xml") + ":3:");
    }
}
