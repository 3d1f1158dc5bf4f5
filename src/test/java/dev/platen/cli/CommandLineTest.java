package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CommandLineTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal();

    @Test
    void printsHelpForEachCommand() {
        assertThat(runPlaten("--help").assertSuccess().getStdout())
                .contains("Usage: platen", "check", "render", "Exit codes");
        assertThat(runPlaten("render", "--help").assertSuccess().getStdout())
                .contains("Usage: platen render", "--input");
    }

    @Test
    void printsVersion() {
        assertThat(runPlaten("--version").assertSuccess().getStdout()).startsWith("Platen ");
    }

    @Test
    void suggestsCorrectionForMisspeltArgument() {
        assertThat(runPlaten("chekc", site.getRoot()).assertExitCode(2).getStderr())
                .contains("did you mean \"check\"?");
        assertThat(runPlaten("render", site.getRoot(), "--inptu=a.xml")
                        .assertExitCode(2)
                        .getStderr())
                .contains("Unknown option", "--input");
        assertThat(runPlaten(site.getRoot(), "--port=9000").assertExitCode(2).getStderr())
                .contains("Unknown option: '--port=9000'");
    }

    @Test
    void missingDirectoryIsUsageError() {
        assertThat(runPlaten("check").assertExitCode(2).getStderr()).contains("DIR", "platen check --help");
        assertThat(runPlaten("check", site.resolvePath("absent"))
                        .assertExitCode(2)
                        .getStderr())
                .contains("There is no directory");
    }

    @Test
    void reportsInvalidSettingOnce() {
        assertThat(runPlaten("check", site.getRoot(), "--platen.render.timeout=soon")
                        .assertExitCode(1)
                        .getStderr())
                .startsWith("The setting platen.render.timeout is invalid")
                .hasLineCount(1);
    }

    @Test
    void reportsMissingSiteXmlOnce() {
        site.write("public/a.txt", "a").delete("site.xml");
        assertThat(runPlaten("check", site.getRoot()).assertExitCode(1).getStderr())
                .contains("has the directories of a site, but no site.xml")
                .hasLineCount(2);
    }
}
