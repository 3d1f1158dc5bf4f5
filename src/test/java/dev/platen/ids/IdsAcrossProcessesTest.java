package dev.platen.ids;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.database.Database;
import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.database.migration.PlatenTables;
import dev.platen.testing.TempDatabase;
import dev.platen.testing.TestDatabase;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.LongStream;
import org.h2.tools.Server;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class IdsAcrossProcessesTest {

    @ParameterizedTest
    @EnumSource
    void noIdRepeatsAfterTheProcessIsKilled(TestDatabase vendor) throws IOException {
        TempDatabase tempDatabase = vendor.create();
        PlatenTables.createTables(tempDatabase.open()).close();

        long highest;
        try (IdClientProcess killed = new IdClientProcess(tempDatabase.connectionDetails())) {
            long[] printedIds = killed.readIds(5_000);
            assertThat(printedIds).hasSize(5_000);
            highest = LongStream.concat(LongStream.of(printedIds), LongStream.of(killed.kill()))
                    .max()
                    .orElseThrow();
        }

        try (Database database = tempDatabase.open();
                GlobalIds restarted = createGlobalIds(database)) {
            assertThat(restarted.next("order")).isGreaterThan(highest);
        }
    }

    @Test
    void noIdRepeatsAcrossTwoProcessesOnMySql() throws IOException {
        TempDatabase tempDatabase = TestDatabase.MYSQL.create();
        try (Database database = PlatenTables.createTables(tempDatabase.open())) {
            assertUniqueAcrossTwoProcesses(database, tempDatabase.connectionDetails());
        }
    }

    @Test
    void noIdRepeatsAcrossTwoProcessesOnAnH2Server() throws Exception {
        TempDatabase tempDatabase = TestDatabase.H2.create();
        try (Database database = PlatenTables.createTables(tempDatabase.open())) {
            Server server =
                    Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start();
            try {
                String url = tempDatabase
                        .connectionDetails()
                        .url()
                        .replace("file:", "tcp://127.0.0.1:" + server.getPort() + "/async:");
                assertUniqueAcrossTwoProcesses(database, new DatabaseConnectionDetails(url, "sa", ""));
            } finally {
                server.stop();
            }
        }
    }

    private static void assertUniqueAcrossTwoProcesses(Database database, DatabaseConnectionDetails connectionDetails)
            throws IOException {
        LongStream.Builder localIds = LongStream.builder();
        LongStream.Builder remoteIds = LongStream.builder();
        try (IdClientProcess other = new IdClientProcess(connectionDetails);
                GlobalIds ids = createGlobalIds(database)) {
            for (int batch = 0; batch < 500; batch++) {
                LongStream.of(other.readIds(100)).forEach(remoteIds);
                LongStream.of(ids.next("ORDER", 100)).forEach(localIds);
            }
        }

        assertThat(LongStream.concat(localIds.build(), remoteIds.build())
                        .distinct()
                        .count())
                .isEqualTo(100_000);
    }

    private static GlobalIds createGlobalIds(Database database) {
        return new GlobalIds(database, new IdProperties(10, Duration.ofSeconds(30)), new SimpleMeterRegistry());
    }
}
