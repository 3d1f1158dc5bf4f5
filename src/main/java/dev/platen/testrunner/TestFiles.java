package dev.platen.testrunner;

import dev.platen.site.files.SiteRootResolver;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SiteFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The test files and fixtures below the site's {@code root}. A generation does not include them. */
record TestFiles(Path root) implements SiteFiles {

    private static final String DIRECTORY = "tests";

    /** Returns the XML files directly in {@code tests/}, sorted. Its subdirectories are for fixtures. */
    List<String> listTestPaths() throws IOException {
        if (!Files.isDirectory(root.resolve(DIRECTORY))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(root.resolve(DIRECTORY))) {
            return files.map(file -> DIRECTORY + "/" + file.getFileName())
                    .filter(path -> StringUtils.endsWithIgnoreCase(path, ".xml"))
                    .filter(path -> getVersion(path) != null)
                    .sorted()
                    .toList();
        }
    }

    @Override
    public @Nullable FileVersion getVersion(String path) {
        return SiteRootResolver.isVisible(path) && Files.isRegularFile(root.resolve(path))
                ? new FileVersion(root.resolve(path).toFile().length(), path)
                : null;
    }

    @Override
    public InputStream open(String path) throws IOException {
        if (getVersion(path) == null) {
            throw new NoSuchFileException(null, null, "there is no file " + path + " in the site's directory");
        }
        return Files.newInputStream(root.resolve(path));
    }
}
