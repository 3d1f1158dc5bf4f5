package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.PlatenProcess;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How the commands treat the server's database. */
@Tag("slow")
class RealDatabaseTest {

    @AutoClose
    final TestSite site = TestSite.createMinimal().write("migrations/V1__notes.sql", "CREATE TABLE notes (id INT);");

    @Test
    void commandsDoNotCreateDatabase() {
        assertThat(runPlaten("render", site.getRoot()).assertSuccess().getStderr())
                .contains("replayed in memory");
        assertThat(runPlaten("repair", site.getRoot()).assertExitCode(1).getStderr())
                .contains("has no database to repair");
        assertThat(site.resolvePath("../.platen")).doesNotExist();
    }

    @Test
    void repairLetsServerRetryFailedMigration() throws Exception {
        try (PlatenProcess server = PlatenProcess.start(site)) {
            site.write("migrations/V2__more.sql", "CREATE TABLE notes (id INT);");
            assertThat(server.getRefreshErrors())
                    .anyMatch(diagnostic -> diagnostic.startsWith("migrations/V2__more.sql"));

            assertThat(List.of(
                            runPlaten("render", site.getRoot()),
                            runPlaten("account", site.getRoot(), "ada"),
                            runPlaten("repair", site.getRoot())))
                    .allSatisfy(command -> assertThat(command.assertExitCode(1).getStderr())
                            .contains("is in use by another process", "Stop the server first")
                            .doesNotContain("data-dir"));
            assertThat(runPlaten("repair", site.getRoot()).assertExitCode(1).getStderr())
                    .contains("POST /actuator/flyway");
            try (TestSite other = TestSite.createMinimal()) {
                String lockedDataDir = "--platen.data-dir=" + site.resolvePath("../.platen/site");
                assertThat(runPlaten("render", other.getRoot(), lockedDataDir)
                                .assertSuccess()
                                .getStdout())
                        .isEqualTo("home");

                other.write(
                        "site.xml",
                        "<site stylesheet='xsl/site.xsl'><source name='a'><sql>SELECT 1</sql></source></site>");
                assertThat(runPlaten("render", other.getRoot(), lockedDataDir)
                                .assertExitCode(1)
                                .getStderr())
                        .contains("is in use by another process");
            }
        }
        site.write("migrations/V2__more.sql", "CREATE TABLE more (id INT);");

        assertThat(runPlaten("repair", site.getRoot()).assertSuccess().getStdout())
                .contains("Removed the failed migration 2");
        assertThat(runPlaten("repair", site.getRoot()).assertSuccess().getStderr())
                .contains("Nothing to repair.");
        assertThat(runPlaten("render", site.getRoot()).assertSuccess().getStderr())
                .isEmpty();

        // Had a command run the migration, this edit would be refused.
        site.write("migrations/V2__more.sql", "CREATE TABLE other (id INT);");
        try (RunningPlaten server = RunningPlaten.start(site)) {
            assertThat(server.getPage("/")).isEqualTo("home");
        }
    }
}
