package dev.platen.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.platen.diagnostics.StartupException;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.mock.env.MockEnvironment;

class DatabaseTest {

    @Test
    void defaultsToEmbeddedFileInDataDirectory(@TempDir Path directory) {
        try (Database database = Database.open(new MockEnvironment(), directory.resolve("my données"))) {
            assertThat(database.getVendor()).isEqualTo(DatabaseVendor.H2);
            assertThat(directory.resolve("my données/platen.mv.db")).exists();
        }
    }

    @ParameterizedTest
    @EnumSource
    void vendorsAcceptSameSqlDialect(TestDatabase vendor) {
        try (Database database = vendor.create().open()) {
            JdbcClient jdbc = JdbcClient.create(database.getDataSource());
            jdbc.sql("CREATE TABLE notes (author VARCHAR(20), value TEXT, year INT, day DATE)")
                    .update();
            jdbc.sql("INSERT INTO notes VALUES ('Ann', 'Été 😀', 2026, '2026-03-01')")
                    .update();

            assertThat(queryString(jdbc, "SELECT value FROM notes WHERE AUTHOR = 'ann' AND year = YEAR(day)"))
                    .isEqualTo("Été 😀");
            assertThat(queryString(jdbc, "SELECT day + INTERVAL '1' DAY FROM notes"))
                    .isEqualTo("2026-03-02");
            assertThat(queryString(jdbc, "SELECT EXTRACT(MONTH FROM day) FROM notes"))
                    .isEqualTo("3");
        }
    }

    @Test
    void mySqlUrlCannotOverrideTimeZoneOrCharset() {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        String url = tempDatabase.connectionDetails().url() + "&serverTimezone=Asia/Tokyo&characterEncoding=latin1";
        try (Database database = tempDatabase.open(Map.of("spring.datasource.url", url))) {
            assertThat(queryString(
                            JdbcClient.create(database.getDataSource()),
                            "SELECT CONCAT_WS(' ', @@time_zone, @@character_set_client)"))
                    .isEqualTo("+00:00 utf8mb4");
        }
    }

    @ParameterizedTest
    @CsvSource({"'', 60000", "&socketTimeout=1234, 1234"})
    void mySqlUrlOverridesDefaultSocketTimeout(String query, int expected) throws SQLException {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        try (Database database = tempDatabase.open(Map.of(
                        "spring.datasource.url",
                        tempDatabase.connectionDetails().url() + query));
                Connection connection = database.getDataSource().getConnection()) {
            assertThat(connection.getNetworkTimeout()).isEqualTo(expected);
        }
    }

    @Test
    void acceptsHikariConnectionProperties(@TempDir Path directory) {
        DatabaseConnectionDetails mysql = TestDatabase.MYSQL.create().connectionDetails();
        MockEnvironment settings = new MockEnvironment()
                .withProperty("spring.datasource.hikari.jdbc-url", mysql.url())
                .withProperty("spring.datasource.hikari.username", mysql.username());

        try (Database database = Database.open(settings, directory)) {
            assertThat(database.getVendor()).isEqualTo(DatabaseVendor.MYSQL);
            assertThat(database.getConnectionTracker().getConnections()).isNotEmpty();
        }
    }

    @Test
    void h2UrlCannotOverrideWriteDelay() {
        TempDatabase tempDatabase = TestDatabase.H2.create();
        String url = tempDatabase.connectionDetails().url() + ";write_delay=500;LOCK_TIMEOUT=77";
        try (Database database = tempDatabase.open(Map.of("spring.datasource.url", url))) {
            JdbcClient jdbc = JdbcClient.create(database.getDataSource());
            assertThat(queryString(
                            jdbc,
                            "SELECT DISTINCT setting_value FROM information_schema.settings"
                                    + " WHERE setting_name = 'WRITE_DELAY'"))
                    .isEqualTo("0");
            assertThat(queryString(jdbc, "SELECT LOCK_TIMEOUT()")).isEqualTo("77");
        }
    }

    @Test
    void h2SurvivesInterruptedWriter() throws SQLException {
        try (Database database = TestDatabase.H2.create().open()) {
            try (Connection connection = database.getDataSource().getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE t (n INT)");
                Thread.currentThread().interrupt();
                statement.execute("INSERT INTO t VALUES (1)");
            } finally {
                Thread.interrupted();
            }
            assertThat(queryString(JdbcClient.create(database.getDataSource()), "SELECT COUNT(*) FROM t"))
                    .isEqualTo("1");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "jdbc:mysql://db:3306/shop?user=ann&password=s3cret | jdbc:mysql://db:3306/shop",
                "jdbc:mysql://db/shop?password=s3cret@home          | jdbc:mysql://db/shop",
                "jdbc:mysql://ann:s3cret@db/shop                    | jdbc:mysql://db/shop",
                "jdbc:mysql://(host=db,password=s3cret)/shop        | jdbc:mysql://(host=db)/shop",
                "jdbc:h2:file:/var/shop;PASSWORD=s3cret             | jdbc:h2:file:/var/shop"
            })
    void connectionDetailsOmitPassword(String url, String expected) {
        assertThat(new DatabaseConnectionDetails(url, "ann", "s3cret")).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({"max-lifetime, 29999", "max-lifetime, -1", "keepalive-time, 1000", "keepalive-time, 1800000"})
    void rejectsLifetimeThatHikariWouldOverride(String setting, String value) {
        String name = "spring.datasource.hikari." + setting;
        StartupException failure = captureOpenFailure(TestDatabase.H2.create(), Map.of(name, value));

        assertThat(failure.getMessage()).startsWith(name + " is " + value + " ms, which HikariCP would replace");
        assertThat(failure.getAction()).contains("at least 30000");
    }

    @Test
    void rejectsUnsupportedVendor() {
        assertThat(captureOpenFailure(TestDatabase.H2.create(), Map.of("spring.datasource.url", "jdbc:sqlite:shop.db"))
                        .getMessage())
                .isEqualTo("spring.datasource.url names neither MySQL nor H2.");
    }

    @Test
    void reportsWrongPasswordWithoutItsValue() {
        StartupException failure =
                captureOpenFailure(TestDatabase.MYSQL.create(), Map.of("spring.datasource.password", "s3cret"));

        assertThat(failure.getMessage()).startsWith("Cannot connect to").doesNotContain("s3cret");
        assertThat(failure.getAction()).contains("spring.datasource.password");
    }

    @Test
    void reportsMissingSchema() {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        StartupException failure = captureOpenFailure(
                tempDatabase,
                Map.of(
                        "spring.datasource.url",
                        tempDatabase.connectionDetails().url().replace("?", "x?")));

        assertThat(failure.getMessage()).contains("Unknown database");
        assertThat(failure.getAction()).startsWith("Create the database");
    }

    @Test
    void reportsUrlWithoutSchema() {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        String url = tempDatabase.connectionDetails().url().replaceFirst("/\\w+\\?", "?");

        assertThat(captureOpenFailure(tempDatabase, Map.of("spring.datasource.url", url)))
                .hasMessageEndingWith("names a server, but no database on it.");
    }

    private static StartupException captureOpenFailure(TempDatabase tempDatabase, Map<String, String> settings) {
        return assertThatExceptionOfType(StartupException.class)
                .isThrownBy(() -> tempDatabase.open(settings).close())
                .actual();
    }

    private static String queryString(JdbcClient jdbc, String sql) {
        return jdbc.sql(sql).query(String.class).single();
    }
}
