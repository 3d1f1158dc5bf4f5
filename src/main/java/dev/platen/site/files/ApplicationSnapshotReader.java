package dev.platen.site.files;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.XmlLimits;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.springframework.util.unit.DataSize;

/**
 * Reads one {@link ApplicationSnapshot}. The root is resolved once, so a concurrent symlink swap cannot mix two
 * releases.
 */
final class ApplicationSnapshotReader {

    static final List<String> DIRECTORIES =
            List.of("strings", "pages", "xsl", "schema", "records", "migrations", "fonts");
    static final Pattern ROOT_FILES = Pattern.compile("(?i).*\\.(xml|ent|dtd)");

    private static final DataSize MAX_SIZE = DataSize.ofMegabytes(96);
    private static final int MAX_FILES = 50_000;

    private final SiteRootResolver siteRoot;
    private final Map<String, ApplicationSnapshot.Entry> previousEntries;
    private final NavigableMap<String, ApplicationSnapshot.Entry> files = new TreeMap<>();
    private final Map<String, String> unreadableFiles = new TreeMap<>();
    private final Set<Path> ancestorDirectories = new HashSet<>();
    private long totalBytes;

    ApplicationSnapshotReader(SiteRootResolver siteRoot, Map<String, ApplicationSnapshot.Entry> previousEntries) {
        this.siteRoot = siteRoot;
        this.previousEntries = previousEntries;
    }

    ApplicationSnapshot read() {
        try {
            Path root = siteRoot.resolve();
            readDirectory(root, "", root);
            return new ApplicationSnapshot(files, unreadableFiles);
        } catch (IOException e) {
            throw new DiagnosticException(
                    Diagnostic.inFile("site.xml", "the site directory cannot be read: " + describeFailure(e)));
        }
    }

    private void readDirectory(Path directory, String prefix, Path root) throws IOException {
        // Stops at a symlink cycle.
        if (!ancestorDirectories.add(directory)) {
            return;
        }
        try (DirectoryStream<Path> children = Files.newDirectoryStream(directory)) {
            for (Path child : children) {
                String name = child.getFileName().toString();
                boolean included = !prefix.isEmpty() || ApplicationSnapshot.isApplicationEntry(name);
                if (included && SiteRootResolver.isVisible(name) && !BackupFiles.isBackup(name)) {
                    try {
                        readEntry(child, prefix + name, root);
                    } catch (IOException e) {
                        unreadableFiles.put(prefix + name, "cannot be read: " + describeFailure(e));
                    }
                }
            }
        }
        ancestorDirectories.remove(directory);
    }

    private void readEntry(Path entry, String path, Path root) throws IOException {
        Path realPath = entry;
        BasicFileAttributes attributes =
                Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (attributes.isSymbolicLink() || attributes.isDirectory()) {
            realPath = entry.toRealPath();
            attributes = Files.readAttributes(realPath, BasicFileAttributes.class);
            String target = siteRoot.toSitePath(realPath, root);
            if (target == null
                    || (FileAccessScope.PAGE.includes(path + "/") && !FileAccessScope.PAGE.includes(target + "/"))) {
                unreadableFiles.put(
                        path, "is a symlink whose target is outside the access scope; copy the target into the site");
                return;
            }
        }
        if (attributes.isDirectory()) {
            readDirectory(realPath, path + "/", root);
        } else if (attributes.size() > XmlLimits.MAX_FILE_SIZE.toBytes()) {
            unreadableFiles.put(path, "is larger than the limit of " + XmlLimits.MAX_FILE_SIZE.toMegabytes() + " MB");
        } else if (attributes.isRegularFile()) {
            addFile(path, Files.readAllBytes(realPath));
        }
    }

    private void addFile(String path, byte[] bytes) {
        HeapGuard.checkHeap();
        totalBytes += bytes.length;
        if (totalBytes > MAX_SIZE.toBytes() || files.size() >= MAX_FILES) {
            throw new DiagnosticException(Diagnostic.inFile(
                    path,
                    "with this file the application exceeds its limit of %d MB or %d files; move documents to data/"
                            .formatted(MAX_SIZE.toMegabytes(), MAX_FILES)));
        }
        ApplicationSnapshot.Entry existing = previousEntries.get(path);
        files.put(
                path,
                existing != null && Arrays.equals(existing.bytes(), bytes)
                        ? existing
                        : ApplicationSnapshot.Entry.of(bytes));
    }

    /** Describes {@code e} without its message, which contains an absolute server path. */
    private static String describeFailure(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "it is missing or is a dangling symlink";
        }
        return e instanceof AccessDeniedException
                ? "permission denied"
                : e.getClass().getSimpleName();
    }
}
