package dev.platen.bench;

import dev.platen.database.Database;
import dev.platen.ids.GlobalIds;
import dev.platen.ids.IdProperties;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.jdbc.support.incrementer.MySQLMaxValueIncrementer;

/** Allocates IDs from the MySQL database that the system property {@code spring.datasource.url} names. */
@State(Scope.Benchmark)
public class IdsBenchmark {

    private static final int BLOCK_SIZE = 100;

    private final Database database = Database.open(new StandardEnvironment(), Path.of("."));
    private final GlobalIds ids =
            new GlobalIds(database, new IdProperties(BLOCK_SIZE, Duration.ofSeconds(5)), new SimpleMeterRegistry());
    private final MySQLMaxValueIncrementer incrementer =
            new MySQLMaxValueIncrementer(database.getDataSource(), "spring_ids", "id");

    public IdsBenchmark() {
        incrementer.setCacheSize(BLOCK_SIZE);
    }

    @Benchmark
    public long platen() {
        return ids.next("bench");
    }

    @Benchmark
    public long spring() {
        return incrementer.nextLongValue();
    }

    @TearDown
    public void close() {
        ids.close();
        database.close();
    }
}
