package dev.platen.export;

import static dev.platen.export.ExportManifest.computeDigest;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.headless.CommandException;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.ApplicationSnapshot;
import dev.platen.site.files.SiteRootResolver;
import dev.platen.xml.SiteFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.InputStreamSource;

/**
 * The directory that an export writes to. It never replaces or removes a file that its {@link ExportManifest} does not
 * own, and never writes outside its root, even through a symbolic link. Not thread-safe.
 */
final class OutputDirectory implements AutoCloseable {

    private final Path root;
    private final Path temporaryFile;
    private final ExportManifest manifest;
    private final PathCollisionDetector collisionDetector;

    /** The digest of each file of this export. */
    private final Map<String, String> currentDigests = new HashMap<>();

    private int writtenCount;

    private OutputDirectory(Path root) throws IOException {
        this.root = root;
        this.temporaryFile = root.resolve(ExportManifest.FILE_NAME + ".tmp");
        this.manifest = new ExportManifest(root, temporaryFile);
        this.collisionDetector = new PathCollisionDetector(root);
        manifest.getPaths().forEach(collisionDetector::addPath);
    }

    static OutputDirectory open(Path out, SiteDirectory site) throws IOException {
        Path root = resolveRealPath(out.toAbsolutePath().normalize());
        Path source = site.root().resolve();
        String topLevelName =
                root.startsWith(source) ? source.relativize(root).getName(0).toString() : null;
        boolean servedBySite = topLevelName != null
                && (site.isStatic()
                        ? SiteRootResolver.isVisible(topLevelName)
                        : ApplicationSnapshot.isApplicationEntry(topLevelName)
                                || SiteFiles.isContent(topLevelName + "/"));
        if (servedBySite || source.startsWith(root)) {
            throw new CommandException(
                    out + " overlaps the files that are being exported. Specify a directory outside them.");
        }
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw new CommandException(out + " is a file. Specify a directory.");
        }
        return new OutputDirectory(Files.createDirectories(root));
    }

    private static Path resolveRealPath(Path path) throws IOException {
        Path parent = path.getParent();
        return parent == null || Files.exists(path)
                ? path.toRealPath()
                : resolveRealPath(parent).resolve(path.getFileName());
    }

    /** Writes {@code path} unless its content is unchanged. Returns an error message, or null on success. */
    @Nullable
    String writeFile(String path, InputStreamSource bytes) throws IOException {
        Path file = resolveFile(path);
        if (file == null) {
            return "the path is not a valid file name in the output directory";
        }
        removeCollidingPaths(path);
        collisionDetector.addPath(path);
        String digest = computeDigest(bytes);
        if (Files.isRegularFile(file, NOFOLLOW_LINKS) && digest.equals(computeDigest(new FileSystemResource(file)))) {
            currentDigests.put(path, digest);
            return null;
        }
        Path conflict = resolveConflict(file);
        if (conflict != null && hasCurrentAlias(toRelativePath(conflict))) {
            return "this disk cannot tell " + toRelativePath(conflict) + " from "
                    + collisionDetector.findAliases(toRelativePath(conflict)).get(0);
        }
        if (conflict != null) {
            return currentDigests.containsKey(toRelativePath(conflict)) || Files.isDirectory(conflict, NOFOLLOW_LINKS)
                    ? toRelativePath(conflict) + " would have to be both a file and a directory"
                    : toRelativePath(conflict) + " is in the way, and is not as an export wrote it; move it away";
        }
        Files.deleteIfExists(temporaryFile);
        try (InputStream in = bytes.getInputStream()) {
            Files.copy(in, temporaryFile);
        }
        manifest.addEntry(path, digest);
        try {
            Files.createDirectories(file.getParent());
            Files.move(temporaryFile, file, ATOMIC_MOVE);
        } catch (FileSystemException e) {
            return "it cannot be written: " + e;
        }
        currentDigests.put(path, digest);
        writtenCount++;
        return null;
    }

    /** Removes stale aliases of {@code path}, which would otherwise retain an earlier export's letter case. */
    private void removeCollidingPaths(String path) throws IOException {
        for (String prefix : PathCollisionDetector.listPathPrefixes(path)) {
            for (String alias : collisionDetector.findAliases(prefix)) {
                if (Files.isDirectory(root.resolve(alias))) {
                    removeStaleBelow(alias + "/");
                    collisionDetector.removePath(alias);
                } else {
                    removeIfStale(alias);
                }
            }
        }
    }

    /**
     * Removes stale files that block {@code file}, as when a page became a directory or the reverse. Returns the path
     * that still blocks it, or null.
     */
    private @Nullable Path resolveConflict(Path file) throws IOException {
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
            removeStaleBelow(toRelativePath(file) + "/");
        }
        for (Path part = file; !part.equals(root); part = requireParent(part)) {
            boolean isTarget = part.equals(file);
            if (!Files.exists(part, NOFOLLOW_LINKS) || (!isTarget && Files.isDirectory(part, NOFOLLOW_LINKS))) {
                continue;
            }
            if (!isStale(part)) {
                return part;
            }
            if (!isTarget) {
                Files.delete(part);
            }
        }
        return null;
    }

    /** Removes the files that only earlier exports wrote, and returns their count. */
    @CanIgnoreReturnValue
    int removeStale() throws IOException {
        int removed = removeStaleBelow("");
        manifest.retainEntries(currentDigests);
        return removed;
    }

    @CanIgnoreReturnValue
    private int removeStaleBelow(String directory) throws IOException {
        int removed = 0;
        for (String path : manifest.getPaths()) {
            if (path.startsWith(directory) && removeIfStale(path)) {
                removed++;
            }
        }
        return removed;
    }

    /** Also removes parent directories that become empty. Returns whether the file was stale. */
    @CanIgnoreReturnValue
    private boolean removeIfStale(String path) throws IOException {
        Path file = currentDigests.containsKey(path) ? null : resolveFile(path);
        if (file == null || !isStale(file)) {
            return false;
        }
        try {
            for (Path part = file; !part.equals(root); part = requireParent(part)) {
                Files.delete(part);
            }
        } catch (DirectoryNotEmptyException stillInUse) {
            // Its parent directories are not empty either.
        }
        return true;
    }

    private boolean isStale(Path file) throws IOException {
        String path = toRelativePath(file);
        return !currentDigests.containsKey(path)
                && Files.isRegularFile(file, NOFOLLOW_LINKS)
                && !hasCurrentAlias(path)
                && manifest.containsEntry(path, computeDigest(new FileSystemResource(file)));
    }

    private boolean hasCurrentAlias(String path) throws IOException {
        return collisionDetector.findAliases(path).stream().anyMatch(currentDigests::containsKey);
    }

    /** Returns null if {@code path} is hidden, invalid, or passes through a symbolic link. */
    private @Nullable Path resolveFile(String path) {
        if (!SiteRootResolver.isVisible(path) || path.chars().anyMatch(Character::isISOControl)) {
            return null;
        }
        try {
            Path file = root.resolve(path);
            for (Path part = requireParent(file); !part.equals(root); part = requireParent(part)) {
                if (!part.startsWith(root) || Files.isSymbolicLink(part)) {
                    return null;
                }
            }
            return file;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private String toRelativePath(Path file) {
        return SiteRootResolver.toSlashedPath(root.relativize(file));
    }

    private static Path requireParent(Path path) {
        return requireNonNull(path.getParent());
    }

    int getFileCount() {
        return currentDigests.size();
    }

    int getWrittenCount() {
        return writtenCount;
    }

    @Override
    public void close() throws IOException {
        manifest.close();
    }
}
