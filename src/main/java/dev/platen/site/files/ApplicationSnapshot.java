package dev.platen.site.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.digest.Digests;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SiteFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of the application's files at the time of one refresh. Immutable: later edits on the disk do not affect
 * it.
 */
public final class ApplicationSnapshot implements SiteFiles {

    public static final ApplicationSnapshot EMPTY = new ApplicationSnapshot(new TreeMap<>(), Map.of());

    /** A file's version is the SHA-256 of its bytes, so an edit is detected regardless of timestamps. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or exposed
    record Entry(byte[] bytes, FileVersion version) {

        static Entry of(byte[] bytes) {
            return new Entry(bytes, new FileVersion(bytes.length, Digests.computeSha256Hex(bytes)));
        }
    }

    private final NavigableMap<String, Entry> files;
    private final Map<String, String> unreadableFiles;

    /** Computed lazily. The race is benign, since all threads compute the same value. */
    private volatile @Nullable String digest;

    ApplicationSnapshot(NavigableMap<String, Entry> files, Map<String, String> unreadableFiles) {
        this.files = files;
        this.unreadableFiles = unreadableFiles;
    }

    /**
     * Reads the application from the disk, sharing unchanged bytes with this snapshot.
     *
     * @throws dev.platen.diagnostics.DiagnosticException if {@code root} cannot be read or the application exceeds a
     *     limit
     */
    public ApplicationSnapshot reload(SiteRootResolver root) {
        return new ApplicationSnapshotReader(root, files).read();
    }

    /** Whether the file or directory {@code name} in the site root belongs to the application. */
    public static boolean isApplicationEntry(String name) {
        return ApplicationSnapshotReader.DIRECTORIES.contains(name)
                || ApplicationSnapshotReader.ROOT_FILES.matcher(name).matches();
    }

    /** Returns the sorted paths of all files at any depth below {@code directory}, such as {@code pages/}. */
    public List<String> listPaths(String directory) {
        return List.copyOf(
                files.subMap(directory, directory + Character.MAX_VALUE).keySet());
    }

    @Override
    public @Nullable List<String> listDirectory(String directory, boolean recursive) {
        List<String> paths = listPaths(directory);
        return paths.isEmpty()
                ? null
                : paths.stream()
                        .filter(path -> recursive || path.indexOf('/', directory.length()) < 0)
                        .toList();
    }

    /** Returns a diagnostic for each file below {@code directory} that exists but could not be read. */
    public List<Diagnostic> getReadErrors(String directory) {
        return unreadableFiles.entrySet().stream()
                .filter(error -> error.getKey().startsWith(directory))
                .map(error -> Diagnostic.inFile(error.getKey(), error.getValue()))
                .toList();
    }

    /** Returns the sorted paths that were added, edited or removed since {@code previous}. */
    public List<String> findChangedPaths(ApplicationSnapshot previous) {
        return Stream.concat(files.keySet().stream(), previous.files.keySet().stream())
                .filter(path -> !Objects.equals(getVersion(path), previous.getVersion(path)))
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns a SHA-256 of all paths and contents, which is equal on all nodes that have the same application. */
    public String getDigest() {
        String cachedDigest = digest;
        if (cachedDigest == null) {
            cachedDigest = computeDigest();
            digest = cachedDigest;
        }
        return cachedDigest;
    }

    private String computeDigest() {
        StringBuilder listing = new StringBuilder();
        files.forEach((path, entry) ->
                listing.append(entry.version().stamp()).append(' ').append(path).append('\n'));
        return Digests.computeSha256Hex(listing.toString().getBytes(UTF_8));
    }

    @Override
    public @Nullable FileVersion getVersion(String path) {
        Entry entry = files.get(path);
        return entry == null ? null : entry.version();
    }

    @Override
    public InputStream open(String path) throws IOException {
        Entry entry = files.get(path);
        if (entry != null) {
            return new ByteArrayInputStream(entry.bytes());
        }
        for (Map.Entry<String, String> error : unreadableFiles.entrySet()) {
            if ((path + "/").startsWith(error.getKey() + "/")) {
                throw new NoSuchFileException(null, null, error.getKey() + " " + error.getValue());
            }
        }
        throw SiteRootResolver.createMissingFileException(path, NameSuggester.suggest(path, files.keySet()));
    }
}
