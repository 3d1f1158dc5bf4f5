package dev.platen.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** A directory for databases that outlive a test class. It is deleted when the JVM exits. */
final class TempDirectory {

    static final Path PATH = create();

    private TempDirectory() {}

    private static Path create() {
        try {
            Path directory = Files.createTempDirectory("platen-databases");
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> FileSystemUtils.deleteRecursively(directory.toFile())));
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
