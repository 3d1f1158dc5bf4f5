package dev.platen.startup;

import static java.util.Objects.requireNonNull;

import dev.platen.diagnostics.StartupException;
import dev.platen.site.files.ClasspathDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;

/** Extracts the sample site from the jar, for a first run without a site. */
final class SampleSiteExtractor {

    /** Written last, so that its presence marks a complete extraction. */
    private static final String MARKER_FILE = "site.xml";

    private SampleSiteExtractor() {}

    /** Extracts the sample to {@code directory}, unless a previous run completed that. Never overwrites a file. */
    static Path extractSample(Path directory) {
        if (Files.exists(directory.resolve(MARKER_FILE))) {
            return directory;
        }
        try {
            Map<String, byte[]> files = ClasspathDirectory.readFiles("sample", MARKER_FILE);
            byte[] markerBytes = requireNonNull(files.remove(MARKER_FILE));
            for (Map.Entry<String, byte[]> entry : files.entrySet()) {
                writeAtomically(directory.resolve(entry.getKey()), entry.getValue());
            }
            writeAtomically(directory.resolve(MARKER_FILE), markerBytes);
            return directory;
        } catch (IOException e) {
            throw new StartupException(
                    "The sample site cannot be written to " + directory.toAbsolutePath() + ": " + e,
                    "Start in a writable directory, or pass a site directory as the first argument.");
        }
    }

    /** The next run would treat a partially written file as edited, and leave it in place. */
    private static void writeAtomically(Path file, byte[] bytes) throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectories(file.getParent());
            Files.move(Files.write(file.resolveSibling(".unpacking"), bytes), file);
        }
    }
}
