package dev.platen.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.database.transfer.TableCopier;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Databases written by the first release open without data loss. A failure means that an upgrade would damage users'
 * data: change the code or add a migration, and never regenerate these dumps.
 *
 * <p>Each dump was created by serving the sample on an empty database, with user {@code sa} on H2, and posting JSON:
 * Zoé signed up, created a test, and sent {@link #INVITATION} with the idempotency key {@code k3}; one of two
 * respondents answered; and a sign-in failed. The server was then stopped and the database backed up as the manual
 * describes. The H2 file is gzipped.
 */
class ReleasedDatabaseTest {

    private static final Path DUMPS = Path.of("src/test/resources/used-databases");
    private static final String INVITATION = "{\"_form\":\"invite\",\"name\":\"Renée\\nŁukasz 🙂\"}";

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void opensReleasedDatabaseWithoutDataLoss(TestDatabase vendor) throws IOException {
        TempDatabase database = restoreDump(vendor);
        JdbcClient jdbc = database.createJdbcClient();
        renewExpiryTimes(jdbc);
        String session = "platen-session=" + queryString(jdbc, "SELECT session_id FROM PLATEN_SESSION");
        Map<String, Long> before = countRowsByTable(jdbc, vendor);

        try (TestSite site = TestSite.createSample();
                RunningPlaten platen = RunningPlaten.start(site, database.getSettings())) {
            Map<String, Long> after = countRowsByTable(jdbc, vendor);
            assertThat(before)
                    .containsKeys("platen_history", "platen_site_history", "global_ids", "response")
                    .allSatisfy((table, rows) ->
                            assertThat(after.get(table)).as(table).isGreaterThanOrEqualTo(rows));

            assertThat(platen.getPage("/surveys", "Cookie", session)).contains("Été à l’atelier 🖨");
            assertThat(platen.getPage("/surveys/3/respondents", "Cookie", session))
                    .contains("Renée", "Łukasz 🙂");
            assertThat(platen.getPage("/surveys/3/answers.csv", "Cookie", session))
                    .contains("Où ça ? 活字", "Ici 👍", "Très bien 🎉 naïve");
            assertThat(platen.getPage(
                            "/answer/" + queryString(jdbc, "SELECT token FROM respondent WHERE answered IS NULL")))
                    .contains("Zoé Müller 🖋", "Combien ?");

            String respondents = "SELECT COUNT(*) FROM respondent WHERE assessment_id = 3";
            assertThat(postJson(platen, "/surveys/3/respondents", INVITATION, session, "k3")
                            .assertOk()
                            .getHeader("Location"))
                    .as("the redirect that the release stored, which has no query")
                    .isEqualTo("/surveys/3/respondents");
            assertThat(queryString(jdbc, respondents))
                    .as("after a post with a used idempotency key")
                    .isEqualTo("2");

            String reserved = queryString(jdbc, "SELECT MAX(id) FROM respondent");
            postJson(
                            platen,
                            "/surveys/3/respondents",
                            INVITATION.replace("Ren", "Aim").replace("Łukasz", "Jan"),
                            session,
                            "new")
                    .assertOk();
            assertThat(queryString(jdbc, respondents + " AND id > " + reserved)).isEqualTo("2");

            postJson(platen, "/account/sign-in", "{\"name\":\"zoé\",\"password\":\"mot de passe é\"}", "a=b", "in")
                    .assertOk();
        }
    }

    private static TempDatabase restoreDump(TestDatabase vendor) throws IOException {
        TempDatabase database = vendor.create();
        if (vendor == TestDatabase.MYSQL) {
            DatabaseConnectionDetails connectionDetails = database.connectionDetails();
            new TempDatabase(new DatabaseConnectionDetails(
                            connectionDetails.url() + "&allowMultiQueries=true",
                            connectionDetails.username(),
                            connectionDetails.password()))
                    .createJdbcClient()
                    .sql(Files.readString(DUMPS.resolve("mysql.sql"), UTF_8))
                    .update();
        } else {
            try (InputStream file = new GZIPInputStream(Files.newInputStream(DUMPS.resolve("platen.mv.db.gz")))) {
                Files.copy(file, Path.of(database.connectionDetails().url().replace("jdbc:h2:file:", "") + ".mv.db"));
            }
        }
        return database;
    }

    /** Renews the expiry times, as if the upgrade immediately followed the dump. */
    private static void renewExpiryTimes(JdbcClient jdbc) {
        Instant now = Instant.now();
        long expiryMillis = now.plusSeconds(600).toEpochMilli();
        jdbc.sql("UPDATE PLATEN_SESSION SET last_access_time = ?, expiry_time = ?")
                .params(now.toEpochMilli(), expiryMillis)
                .update();
        jdbc.sql("UPDATE platen_attempts SET expiry_time = ?")
                .param(expiryMillis)
                .update();
        jdbc.sql("UPDATE platen_receipts SET posted = ?")
                .param(now.getEpochSecond())
                .update();
    }

    private static Map<String, Long> countRowsByTable(JdbcClient jdbc, TestDatabase vendor) {
        return TableCopier.listTables(jdbc, DatabaseVendor.valueOf(vendor.name())).stream()
                .collect(toMap(
                        table -> table, table -> Long.valueOf(queryString(jdbc, "SELECT COUNT(*) FROM " + table))));
    }

    private static String queryString(JdbcClient jdbc, String query) {
        return jdbc.sql(query).query(String.class).single();
    }

    private static TestResponse postJson(PlatenClient platen, String path, String json, String cookie, String key) {
        return PlatenClient.send(
                "POST",
                platen.getUrl(path),
                json,
                "Content-Type",
                "application/json",
                "Cookie",
                cookie,
                "Idempotency-Key",
                key);
    }
}
