package dev.platen.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.diagnostics.StartupException;
import dev.platen.site.SiteDirectory;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;

@ExtendWith(OutputCaptureExtension.class)
@Tag("slow")
class DatabaseStartupRetryTest {

    private static final String TIMEOUT_PROPERTY = "spring.datasource.hikari.initialization-fail-timeout";
    private static final String RETRY_MESSAGE = "Retrying for up to";

    @TempDir
    private Path siteDirectory;

    @Test
    void waitsForDatabaseThatStartsLater(CapturedOutput log) {
        TempDatabase temporary = TestDatabase.MYSQL.create();
        MySqlServer.getShared().kill();
        CompletableFuture<Database> opening = CompletableFuture.supplyAsync(
                () -> openDatabase(temporary, Map.of()), task -> new Thread(task).start());
        try {
            waitForRetry(log);
        } finally {
            MySqlServer.getShared().start();
        }

        try (Database database = opening.join()) {
            assertThat(JdbcClient.create(database.getDataSource())
                            .sql("SELECT COUNT(*) FROM platen_receipts")
                            .query(Integer.class)
                            .single())
                    .isZero();
        }
    }

    @Test
    void failsAfterRetryTimeout() {
        assertThatThrownBy(() -> openUnusedPort(Map.of(TIMEOUT_PROPERTY, "1500")))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("Connection refused");
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void interruptCancelsRetry(CapturedOutput log) {
        FutureTask<Database> opening = new FutureTask<>(() -> openUnusedPort(Map.of(TIMEOUT_PROPERTY, "3600000")));
        Thread thread = new Thread(opening);
        thread.start();
        waitForRetry(log);

        thread.interrupt();

        assertThatThrownBy(opening::get).hasCauseInstanceOf(StartupException.class);
    }

    @Test
    void commandDoesNotRetry(CapturedOutput log) {
        assertThatThrownBy(() -> openUnusedPort(Map.of(DatabaseAccessMode.PROPERTY, "as-is")))
                .hasMessageContaining("Connection refused");
        assertThat(log).doesNotContain(RETRY_MESSAGE);
    }

    @Test
    void wrongPasswordIsNotRetried(CapturedOutput log) {
        Map<String, String> settings = Map.of("spring.datasource.password", "incorrect");

        assertThatThrownBy(() -> openDatabase(TestDatabase.MYSQL.create(), settings))
                .hasMessageContaining("Access denied");
        assertThat(log).doesNotContain(RETRY_MESSAGE);
    }

    private Database openUnusedPort(Map<String, String> settings) throws IOException {
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        DatabaseConnectionDetails address =
                new DatabaseConnectionDetails("jdbc:mysql://127.0.0.1:" + port + "/platen", "", "");
        return openDatabase(new TempDatabase(address), settings);
    }

    private Database openDatabase(TempDatabase temporary, Map<String, String> settings) {
        Map<String, String> allSettings = new HashMap<>(settings);
        allSettings.put("platen.site", siteDirectory.toString());
        allSettings.put("platen.data-dir", siteDirectory.resolve("data").toString());
        allSettings.put(SiteDirectory.STATIC_PROPERTY, "false");
        Environment environment = temporary.createEnvironment(allSettings);
        return DatabaseFactory.openDatabase(
                environment, DatabaseAccessMode.of(environment, siteDirectory.resolve("data")));
    }

    private static void waitForRetry(CapturedOutput log) {
        await().atMost(Duration.ofMinutes(1)).until(() -> log.getAll().contains(RETRY_MESSAGE));
    }
}
