package dev.platen.bench;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads files once, so that no peer touches the disk for a request. */
final class InputFiles {

    private InputFiles() {}

    /** The bytes of each file that matches, by its name. */
    static Map<String, byte[]> readFiles(Path directory, String glob) throws IOException {
        Map<String, byte[]> contents = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, glob)) {
            for (Path file : files) {
                contents.put(file.getFileName().toString(), Files.readAllBytes(file));
            }
        }
        return contents;
    }
}
