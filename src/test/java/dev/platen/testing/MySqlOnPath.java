package dev.platen.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** MySQL as a child process, with its data in a temporary directory. */
final class MySqlOnPath implements MySqlServer.Host {

    private final List<String> command = new ArrayList<>();
    private final Path directory;
    private volatile Process process;

    static Optional<MySqlServer.Host> find(int port) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, "mysqld"))
                .filter(Files::isExecutable)
                .findFirst()
                .map(mysqld -> new MySqlOnPath(mysqld, port));
    }

    private MySqlOnPath(Path mysqld, int port) {
        try {
            directory = Files.createTempDirectory("platen-mysql");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        command.addAll(List.of(
                mysqld.toString(),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + directory.resolve("data"),
                "--socket=" + directory.resolve("socket"),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--loose-mysqlx=OFF",
                "--innodb-flush-method=nosync",
                // Certificate generation and TLS handshakes would slow every test.
                "--tls-version=",
                "--auto-generate-certs=OFF",
                "--loose-sha256-password-auto-generate-rsa-keys=OFF"));
        command.addAll(MySqlServer.OPTIONS);
        runToCompletion(Stream.concat(command.stream(), Stream.of("--initialize-insecure"))
                .toList());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            kill();
            FileSystemUtils.deleteRecursively(directory.toFile());
        }));
    }

    @Override
    public void start() {
        process = launch(command);
    }

    @Override
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void suspend() {
        runToCompletion(List.of("sh", "-c", "kill -STOP " + process.pid()));
    }

    @Override
    public void resume() {
        runToCompletion(List.of("sh", "-c", "kill -CONT " + process.pid()));
    }

    private void runToCompletion(List<String> commandLine) {
        if (launch(commandLine).onExit().join().exitValue() != 0) {
            throw new IllegalStateException(commandLine.get(0) + " failed; see " + directory.resolve("log"));
        }
    }

    private Process launch(List<String> commandLine) {
        try {
            return new ProcessBuilder(commandLine)
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(directory.resolve("log").toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
