package dev.platen.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.core.io.InputStreamSource;
import org.springframework.util.DigestUtils;

/**
 * Records the files that exports wrote to a directory. The export owns a file only while the digest of its content is
 * listed for its path. Not thread-safe.
 */
final class ExportManifest implements AutoCloseable {

    static final String FILE_NAME = ".platen-export";

    private static final int DIGEST_LENGTH = 32;

    private final Path file;
    private final Path temporaryFile;
    private final Writer journal;

    /** Each is a digest, two spaces and a path. */
    private final Set<String> lines = new HashSet<>();

    /** Reads or creates the manifest of {@code directory}. {@link #close} overwrites {@code temporaryFile}. */
    ExportManifest(Path directory, Path temporaryFile) throws IOException {
        this.file = directory.resolve(FILE_NAME);
        this.temporaryFile = temporaryFile;
        this.journal = Files.newBufferedWriter(
                file, UTF_8, StandardOpenOption.CREATE, StandardOpenOption.APPEND, NOFOLLOW_LINKS);
        lines.addAll(Files.readAllLines(file, UTF_8));
        lines.removeIf(line -> line.length() <= DIGEST_LENGTH + 2);
    }

    /** MD5 detects edited files and has no security purpose. Existing manifests depend on the algorithm. */
    static String computeDigest(InputStreamSource bytes) throws IOException {
        try (InputStream in = bytes.getInputStream()) {
            return DigestUtils.md5DigestAsHex(in);
        }
    }

    List<String> getPaths() {
        return lines.stream().map(ExportManifest::parsePath).toList();
    }

    boolean containsEntry(String path, String digest) {
        return lines.contains(formatLine(path, digest));
    }

    /** Write-ahead: call before moving the file to {@code path}, so that a killed export still owns it. */
    void addEntry(String path, String digest) throws IOException {
        String line = formatLine(path, digest);
        lines.add(line);
        journal.append(line).append('\n').flush();
    }

    void retainEntries(Map<String, String> digestsByPath) {
        lines.removeIf(line -> !line.startsWith(digestsByPath.getOrDefault(parsePath(line), "gone")));
    }

    private static String formatLine(String path, String digest) {
        return digest + "  " + path;
    }

    private static String parsePath(String line) {
        return line.substring(DIGEST_LENGTH + 2);
    }

    @Override
    public void close() throws IOException {
        journal.close();
        Files.deleteIfExists(temporaryFile);
        Set<String> sorted =
                new TreeSet<>(Comparator.comparing(ExportManifest::parsePath).thenComparing(line -> line));
        sorted.addAll(lines);
        Files.move(Files.write(temporaryFile, sorted, UTF_8), file, ATOMIC_MOVE);
    }
}
