package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.database.Database;
import dev.platen.testing.CommandResult;
import dev.platen.testing.TestSite;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.StandardEnvironment;

/** H2 and Flyway would add a quarter to the time of a command. */
class LazyDatabaseTest {

    private static final String OPEN_MESSAGE = "INFO Database: ";

    @AutoClose
    final TestSite site = TestSite.createMinimal();

    @ParameterizedTest
    @ValueSource(strings = {"render", "check"})
    void siteWithoutSqlOpensNoDatabase(String command) {
        assertThat(runWithLog(command).getStderr()).doesNotContain(OPEN_MESSAGE);
    }

    @Test
    void renderOfSiteWithoutSqlDoesNotOpenExistingDatabase() {
        Path dataDirectory = site.resolvePath("../.platen/site");
        Database.openEmbedded(dataDirectory).close();

        CommandResult result = runWithLog("render");

        assertThat(Database.exists(new StandardEnvironment(), dataDirectory)).isTrue();
        assertThat(result.getStderr()).doesNotContain(OPEN_MESSAGE);
        assertThat(result.getStdout()).isEqualTo("home");
    }

    @Test
    void sqlSourceOpensTheDatabaseWithPlatensTables() {
        site.write("xsl/site.xsl", TestSite.createPrintingStylesheet("total", "string($total)"))
                .write("site.xml", """
                        <site stylesheet="xsl/site.xsl">
                          <source name="total"><sql>SELECT 4200 + COUNT(*) AS n FROM PLATEN_SESSION</sql></source>
                          <data source="total"/>
                        </site>""");

        CommandResult result = runWithLog("render");

        assertThat(result.getStderr()).containsOnlyOnce(OPEN_MESSAGE);
        assertThat(result.getStdout()).contains("4200");
    }

    private CommandResult runWithLog(String command) {
        return runPlaten(command, site.getRoot(), "--logging.level.root=info", "--logging.pattern.console=%level %m%n")
                .assertSuccess();
    }
}
