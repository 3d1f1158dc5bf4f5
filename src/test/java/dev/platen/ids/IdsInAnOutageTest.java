package dev.platen.ids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.platen.database.Database;
import dev.platen.database.migration.PlatenTables;
import dev.platen.testing.MySqlServer;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class IdsInAnOutageTest {

    @Test
    @Timeout(120)
    void allocatesUniqueIdsThroughMySqlOutage() {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        MySqlServer mysql = MySqlServer.getShared();
        IdProperties settings = new IdProperties(100, Duration.ofMillis(300));
        try (Database database = PlatenTables.createTables(tempDatabase.open());
                GlobalIds ids = new GlobalIds(database, settings, new SimpleMeterRegistry())) {
            ids.skipPast("order", 0);
            await().until(() -> ids.describeClasses().get(0).remaining() == 100);

            mysql.suspend();
            assertThat(ids.next("order", 100)).startsWith(1).endsWith(100);
            assertThatExceptionOfType(IdsUnavailableException.class).isThrownBy(() -> ids.next("order"));

            mysql.restart();
            assertThat(tempDatabase
                            .createJdbcClient()
                            .sql("SELECT next_id FROM global_ids")
                            .query(Long.class)
                            .single())
                    .isGreaterThan(100);
            await().atMost(Duration.ofSeconds(10)).ignoreExceptions().until(() -> ids.next("order"), id -> id > 100);
        } finally {
            mysql.start();
        }
    }
}
