package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.PlatenApplication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Platen in a separate JVM with a heap of 256 MB, for tests that exhaust its memory, kill it or read its output. */
public final class PlatenProcess extends PlatenClient implements AutoCloseable {

    private static final Pattern STARTUP_URLS =
            Pattern.compile("(?s)Pages: +\\w+://[^:]+:(\\d+).*Actuator: +\\w+://[^:]+:(\\d+)/");
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final Process process;
    private final Path log;
    private int port;
    private int managementPort;

    private PlatenProcess(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Starts the main class with {@code directory} as its working directory, without waiting for readiness. */
    public static PlatenProcess launch(Path directory, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                PlatenApplication.class.getName()));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile("platen", ".log");
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        return new PlatenProcess(
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
    }

    /** Serves {@code site} on free ports, and waits until it is ready. Each setting is {@code name=value}. */
    public static PlatenProcess start(TestSite site, String... settings) throws IOException {
        Stream<String> options =
                Stream.concat(Stream.of("server.port=0", "management.server.port=0"), Stream.of(settings));
        String[] arguments = Stream.concat(Stream.of(site.getRoot().toString()), options.map(option -> "--" + option))
                .toArray(String[]::new);
        return launch(site.getRoot().getParent(), arguments).awaitReady();
    }

    @CanIgnoreReturnValue
    public PlatenProcess awaitReady() throws IOException {
        await().atMost(TIMEOUT)
                .until(() ->
                        !process.isAlive() || STARTUP_URLS.matcher(getOutput()).find());
        Matcher urls = STARTUP_URLS.matcher(getOutput());
        assertThat(urls.find()).as(getOutput()).isTrue();
        port = Integer.parseInt(urls.group(1));
        managementPort = Integer.parseInt(urls.group(2));
        return this;
    }

    /** Waits for the process to end by itself, and returns its exit code. */
    public int awaitExit() {
        await().atMost(TIMEOUT).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Standard output and standard error so far. */
    public String getOutput() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    /** Sends SIGTERM. */
    public void terminate() {
        process.destroy();
    }

    /** Sends SIGKILL, and waits for the process to exit. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public int getPort() {
        return port;
    }

    @Override
    public int getManagementPort() {
        return managementPort;
    }

    @Override
    public void close() throws IOException {
        kill();
        Files.deleteIfExists(log);
    }
}
