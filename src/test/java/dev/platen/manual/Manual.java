package dev.platen.manual;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Reads the pages in docs/. */
final class Manual {

    private Manual() {}

    static String readPage(String name) {
        try {
            return Files.readString(Path.of("docs", name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Stream<String> listPageNames() {
        return Stream.of(new File("docs").list()).filter(name -> name.endsWith(".md"));
    }

    static Stream<String> readPages() {
        return listPageNames().map(Manual::readPage);
    }
}
