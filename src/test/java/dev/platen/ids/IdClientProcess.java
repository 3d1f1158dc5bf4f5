package dev.platen.ids;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.database.DatabaseConnectionDetails;
import dev.platen.testing.TempDatabase;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.LongStream;

/** A child process that allocates and prints IDs of the class "order" until it is killed or its output is closed. */
final class IdClientProcess implements AutoCloseable {

    private static final String OUTPUT_PREFIX = "id ";

    private final Process process;
    private final BufferedReader output;

    IdClientProcess(DatabaseConnectionDetails connectionDetails) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        IdClientProcess.class.getName(),
                        connectionDetails.url(),
                        connectionDetails.username())
                .redirectError(Redirect.DISCARD)
                .start();
        output = process.inputReader(UTF_8);
    }

    /** Reads the next {@code count} printed IDs. */
    long[] readIds(int count) {
        return readPrintedIds().limit(count).toArray();
    }

    /** Kills the process with SIGKILL, and returns the printed IDs that have not been read. */
    long[] kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
        return readPrintedIds().toArray();
    }

    private LongStream readPrintedIds() {
        return output.lines()
                .filter(line -> line.startsWith(OUTPUT_PREFIX) && line.endsWith("."))
                .mapToLong(line -> Long.parseLong(line, OUTPUT_PREFIX.length(), line.length() - 1, 10));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    public static void main(String[] args) {
        GlobalIds ids = new GlobalIds(
                new TempDatabase(new DatabaseConnectionDetails(args[0], args[1], "")).open(),
                new IdProperties(10, Duration.ofSeconds(30)),
                new SimpleMeterRegistry());
        while (!System.out.checkError()) {
            System.out.println(OUTPUT_PREFIX + ids.next("order") + ".");
        }
    }
}
