package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SourcesInCommandsTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal().write("site.xml", """
            <site stylesheet="xsl/site.xsl">
              <source name="rates"><http url="${NOT_SET}"/></source>
              <source name="search"><sql vendor="mysql">SELECT 1</sql></source>
              <data source="rates"/>
            </site>""");

    @Test
    void checkNeedsNeitherTheSecretsNorTheVendor() {
        assertThat(runPlaten("check", site.getRoot()).assertSuccess().getStderr())
                .contains("No problems.");
    }

    @Test
    void renderNamesTheVariableThatAPageLacks() {
        assertThat(runPlaten("render", site.getRoot(), "/").assertExitCode(1).getStderr())
                .contains("not set: NOT_SET");
    }
}
