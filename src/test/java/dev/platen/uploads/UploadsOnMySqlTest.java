package dev.platen.uploads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.database.Database;
import dev.platen.testing.CommandResult;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestSite;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class UploadsOnMySqlTest extends UploadsContract {

    @Override
    TestDatabase getVendor() {
        return TestDatabase.MYSQL;
    }

    /** The collector's query misses the uncommitted reference, and its DELETE waits for that transaction. */
    @Test
    void keepsFileThatIsReferencedDuringCollection() throws Exception {
        jdbc.sql(
                        "CREATE TABLE link (file_id BIGINT, FOREIGN KEY (file_id) REFERENCES platen_files (id) ON DELETE CASCADE)")
                .update();
        jdbc.sql("INSERT INTO platen_files VALUES (1, 'linked', 'text/plain', 0, 0)")
                .update();
        try (Connection connection =
                        platen.getBean(Database.class).getDataSource().getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.executeUpdate("INSERT INTO link VALUES (1)");
            CompletableFuture<Void> collection = CompletableFuture.runAsync(() -> collectFiles(Duration.ZERO));
            await().until(() -> jdbc.sql("SHOW PROCESSLIST").query().listOfRows().stream()
                    .anyMatch(process -> String.valueOf(process.get("Info")).startsWith("DELETE FROM platen_files")));
            connection.commit();
            collection.join();
        }

        assertThat(countFiles("linked")).isOne();
    }

    @Test
    void transferCopiesFilesFromH2() throws Exception {
        byte[] content = createRandomBytes(200_000);
        try (TestSite site = createSite()) {
            String location;
            try (RunningPlaten embedded = RunningPlaten.start(site)) {
                location = postParts(embedded, "/add", "", new Part("scan", "a.png", "image/png", content))
                        .assertOk()
                        .getHeader("Location");
            }
            List<String> settings = Stream.of(TestDatabase.MYSQL.create().getSettings())
                    .map(setting -> "--" + setting)
                    .toList();

            CommandResult.runPlaten(Stream.concat(Stream.of("transfer", site.getRoot()), settings.stream())
                            .toArray())
                    .assertSuccess();

            CommandResult download = CommandResult.runPlaten(
                    Stream.concat(Stream.of("render", site.getRoot(), location), settings.stream())
                            .toArray());
            assertThat(download.assertSuccess().getBytes()).isEqualTo(content);
        }
    }
}
