package dev.platen.database;

import static dev.platen.testing.PlatenClient.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.platen.diagnostics.StartupException;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("slow")
class DatabaseOutageTest {

    private static TempDatabase tempDatabase;
    private static MySqlServer mysql;
    private static TestSite site;
    private static RunningPlaten platen;

    @BeforeAll
    static void startServer() {
        tempDatabase = TestDatabase.MYSQL.create();
        mysql = MySqlServer.getShared();
        site = TestSite.createMinimal().write("migrations/V1__notes.sql", "CREATE TABLE notes (note VARCHAR(40))");
        platen = RunningPlaten.start(
                site,
                tempDatabase.getSettings("platen.ids.wait=200ms", "spring.datasource.hikari.connection-timeout=2500"));
    }

    @AfterEach
    void restartDatabase() {
        mysql.start();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> platen.getActuator("health").getStatus() == 200);
    }

    @AfterAll
    static void stopServer() throws IOException {
        if (platen != null) {
            platen.close();
            site.close();
        }
    }

    @Test
    void actuatorRespondsWhileDatabaseIsSuspended() throws Exception {
        mysql.suspend();

        assertThat(ConcurrentRunner.runConcurrently(20, () -> platen.getActuator("health")))
                .allSatisfy(health -> {
                    assertThat(health.getStatus()).isEqualTo(503);
                    assertThat(health.getJson().at("/components/db/status").asString())
                            .isEqualTo("DOWN");
                });
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("platen-database-health"))
                .hasSizeLessThan(3);
        platen.getActuator("health/readiness").assertOk();
        platen.getActuator("health/liveness").assertOk();
        platen.getActuator("connections").assertOk();
        platen.getActuator("prometheus").assertOk();
    }

    @Test
    void appliesPendingMigrationAfterOutage() {
        mysql.kill();

        site.replace("pages/index.xml", "home", "still here");
        platen.refresh();
        assertThat(platen.getPage("/")).isEqualTo("still here");

        site.write("migrations/V2__fill.sql", "INSERT INTO notes VALUES ('back')");
        assertThat(platen.getRefreshErrors())
                .singleElement()
                .asString()
                .contains("cannot use the history of migrations");
        assertThat(platen.getActuator("flyway").getStatus()).isEqualTo(503);
        assertThat(allocateId().getStatus()).isEqualTo(503);
        assertThatExceptionOfType(StartupException.class)
                .isThrownBy(tempDatabase::open)
                .withMessageStartingWith("Cannot connect to the database jdbc:mysql://127.0.0.1:")
                .matches(failure -> failure.getAction().startsWith("Start the database"));

        mysql.start();
        JdbcClient pooled = platen.getBean(JdbcClient.class);
        await().atMost(Duration.ofSeconds(10)).ignoreExceptions().untilAsserted(() -> {
            assertThat(pooled.sql("SELECT 1").query(Integer.class).single()).isOne();
            allocateId().assertOk();
        });
        platen.refresh();
        assertThat(pooled.sql("SELECT note FROM notes").query(String.class).list())
                .containsExactly("back");
    }

    @Test
    void circuitBreakerIsOpenOnlyDuringOutage() {
        Database database = platen.getBean(Database.class);
        mysql.kill();

        await().atMost(Duration.ofMinutes(1))
                .until(() -> platen.getActuator("health").getStatus() == 503 && database.isUnavailable());
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(database.getDataSource()::getConnection)
                .withMessage("The database is unavailable");

        mysql.start();
        await().atMost(Duration.ofMinutes(1)).until(() -> !database.isUnavailable());
        platen.getActuator("health").assertOk();
    }

    private static TestResponse allocateId() {
        return send("POST", platen.getActuatorUrl("globalids/order"), null);
    }
}
