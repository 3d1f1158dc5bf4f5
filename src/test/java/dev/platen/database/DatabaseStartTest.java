package dev.platen.database;

import static dev.platen.testing.PlatenClient.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.PlatenProcess;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.mock.env.MockEnvironment;

@Tag("slow")
class DatabaseStartTest {

    @AutoClose
    private final TestSite site =
            TestSite.createMinimal().write("migrations/V1__notes.sql", "CREATE TABLE notes AS SELECT 'first' note");

    private final Path dataDir = site.resolvePath("../.platen/site");

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void firstStartCreatesEmbeddedDatabaseWithFullPool(CapturedOutput log) {
        try (RunningPlaten platen = RunningPlaten.start(site)) {
            assertThat(platen.getBean(Database.class).getConnectionTracker().getConnections())
                    .hasSize(11);
            assertThat(log).contains("Database: jdbc:h2:file:" + dataDir.resolve("platen"));
            assertThat(readNotes(platen)).containsExactly("first");
        }
    }

    @Test
    void connectionsEndpointRetiresAllConnections() {
        try (RunningPlaten platen = RunningPlaten.start(site)) {
            assertThat(platen.getActuator("connections")
                            .getJson()
                            .at("/connections/0")
                            .propertyNames())
                    .containsExactly("id", "pool", "ageSeconds", "inUse");

            send("POST", platen.getActuatorUrl("connections"), null).assertOk();

            await().untilAsserted(
                            () -> assertThat(platen.getActuator("prometheus").getText())
                                    .contains("platen_connections_retired_total 11.0", "platen_connections_open 11.0"));
            assertThat(platen.getActuator("connections")
                            .getJson()
                            .get("retired")
                            .asInt())
                    .isEqualTo(11);
        }
    }

    @Test
    void lockedFileFailsStartupWithAction() throws IOException {
        try (Database openDatabase = Database.open(new MockEnvironment(), dataDir);
                PlatenProcess second = PlatenProcess.launch(
                        site.getRoot().getParent(),
                        site.getRoot().toString(),
                        "--server.port=0",
                        "--management.server.port=0")) {
            assertThat(second.awaitExit()).isNotZero();
            assertThat(second.getOutput())
                    .contains(openDatabase + " is in use by another process.", "Action:", "Stop the other Platen")
                    .doesNotContain("\tat ");
        }
    }

    @Test
    void staticDirectoryOpensNoDatabase() {
        site.delete("site.xml");

        try (RunningPlaten platen = RunningPlaten.start(site)) {
            assertThatThrownBy(() -> platen.getBean(DataSource.class))
                    .isInstanceOf(NoSuchBeanDefinitionException.class);
            assertThat(platen.getActuator("globalids").getStatus()).isEqualTo(404);
            assertThat(dataDir).doesNotExist();
        }
    }

    @Test
    void replayModeMigratesOnlyInMemory() {
        TempDatabase real = TestDatabase.H2.create();

        try (RunningPlaten platen =
                RunningPlaten.start(site, real.getSettings(DatabaseAccessMode.PROPERTY + "=replay"))) {
            assertThat(readNotes(platen)).containsExactly("first");
        }
        assertThat(real.createJdbcClient().sql("SHOW TABLES").query().listOfRows())
                .isEmpty();
    }

    @Test
    void asIsModeFallsBackToReplayWithoutDatabase() {
        MockEnvironment asIs = new MockEnvironment().withProperty(DatabaseAccessMode.PROPERTY, "as-is");
        assertThat(DatabaseAccessMode.of(asIs, dataDir)).isEqualTo(DatabaseAccessMode.REPLAY);
    }

    @Test
    void asIsModeAppliesNoMigration() {
        Database.open(new MockEnvironment(), dataDir).close();

        try (RunningPlaten platen = RunningPlaten.start(site, DatabaseAccessMode.PROPERTY + "=as-is")) {
            assertThat(platen.getBean(JdbcClient.class)
                            .sql("SHOW TABLES")
                            .query()
                            .listOfRows())
                    .isEmpty();
        }
    }

    private static List<String> readNotes(RunningPlaten platen) {
        return platen.getBean(JdbcClient.class)
                .sql("SELECT note FROM notes")
                .query(String.class)
                .list();
    }
}
