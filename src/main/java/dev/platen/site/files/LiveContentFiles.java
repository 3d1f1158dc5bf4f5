package dev.platen.site.files;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.platen.xml.FileVersion;
import dev.platen.xml.SiteFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.springframework.util.AntPathMatcher;
import org.springframework.util.StringUtils;

/**
 * The current files of {@code data/} and {@code public/}, following the site root if it is swapped. A file's attributes
 * are read on demand and cached for {@link #VERSION_CACHE_TTL}, so startup time is independent of the number of files.
 * Thread-safe.
 */
public final class LiveContentFiles implements SiteFiles {

    private static final Duration VERSION_CACHE_TTL = Duration.ofMillis(500);

    private static final int MAX_LISTED_PATHS = 50_000;
    private static final int MAX_DIRECTORY_DEPTH = 64;

    /** Includes ctime, which detects an edit that preserves both the size and the modification time. */
    private static final String ATTRIBUTES =
            (FileSystems.getDefault().supportedFileAttributeViews().contains("unix") ? "unix:ctime," : "basic:")
                    + "size,lastModifiedTime,fileKey,isRegularFile";

    /** Small and cheap to compare: a cached page retains one per file, and each request compares them. */
    private record FileStamp(Path file, long modifiedNanos, long changedNanos, int fileKeyHash) {

        static FileStamp of(Path file, Map<String, Object> attributes) {
            return new FileStamp(
                    file,
                    toNanos(attributes.get("lastModifiedTime")),
                    toNanos(attributes.get("ctime")),
                    Objects.hashCode(attributes.get("fileKey")));
        }

        private static long toNanos(@Nullable Object attribute) {
            return attribute instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : 0;
        }
    }

    private final SiteRootResolver siteRoot;
    private final boolean staticDirectory;
    private final String contextPath;
    private final LoadingCache<String, Optional<FileVersion>> versions = Caffeine.newBuilder()
            .executor(Runnable::run)
            // Weighted by path length, which the client controls.
            .maximumWeight(20_000)
            .weigher((String path, Optional<FileVersion> version) -> 1 + path.length() / 256)
            .expireAfterWrite(VERSION_CACHE_TTL)
            .build(path -> Optional.ofNullable(pollVersion(path)));

    private record ListingKey(String directory, boolean recursive) {}

    private final LoadingCache<ListingKey, Optional<List<String>>> listings = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_LISTED_PATHS)
            .weigher((ListingKey key, Optional<List<String>> paths) -> Math.min(
                    100 + key.directory().length() + paths.map(List::size).orElse(0), MAX_LISTED_PATHS / 2))
            .expireAfterWrite(VERSION_CACHE_TTL)
            .build(key -> Optional.ofNullable(readListing(key)));

    /**
     * The {@linkplain FileVersion#lineage lineage} of each file, until the file is found missing. The values are weak,
     * so an entry lasts only while some cache holds a version of that file.
     */
    private final Cache<String, Object> lineages =
            Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

    /**
     * Creates a view of the content below {@code siteRoot}.
     *
     * @param staticDirectory whether the root itself is served as {@code public/}
     */
    public LiveContentFiles(SiteRootResolver siteRoot, boolean staticDirectory, String contextPath) {
        this.contextPath = contextPath;
        this.siteRoot = siteRoot;
        this.staticDirectory = staticDirectory;
    }

    @Override
    public String getContextPath() {
        return contextPath;
    }

    @Override
    public @Nullable FileVersion getVersion(String path) {
        return versions.get(path).orElse(null);
    }

    @Override
    public InputStream open(String path) throws IOException {
        FileVersion version = pollVersion(path);
        if (version == null) {
            throw SiteRootResolver.createMissingFileException(path, "");
        }
        return openFile(path, getFile(version));
    }

    /** Resolving {@code path} again would cost twice as much as parsing a small document. */
    @Override
    public InputStream open(String path, FileVersion version) throws IOException {
        Path file = getFile(version);
        return isRealRegularFile(file) ? openFile(path, file) : open(path);
    }

    /** False if {@code file} was deleted, or if it or a parent was replaced with a symbolic link. */
    private static boolean isRealRegularFile(Path file) {
        try {
            return file.toRealPath().equals(file) && Files.isRegularFile(file);
        } catch (IOException missing) {
            return false;
        }
    }

    private static InputStream openFile(String path, Path file) throws IOException {
        try {
            return Files.newInputStream(file);
        } catch (FileSystemException e) {
            // The original message contains an absolute server path.
            throw new IOException(path + " cannot be opened", e);
        }
    }

    /** Returns the real path of the file from which {@code version} was read. */
    public static Path getFile(FileVersion version) {
        return ((FileStamp) version.stamp()).file();
    }

    static long getLastModifiedMillis(FileVersion version) {
        return TimeUnit.NANOSECONDS.toMillis(((FileStamp) version.stamp()).modifiedNanos());
    }

    /** Ends the lineage of each cached file that no longer exists. */
    void detectDeletions() {
        lineages.asMap().keySet().removeIf(path -> readVersion(path) == null);
    }

    /** Returns up to {@code limit} sorted paths that match {@code glob}, such as {@code data/posts/*.xml}. */
    public List<String> listFiles(String glob, int limit) throws IOException {
        String directory = glob.substring(
                0, glob.lastIndexOf('/', glob.replaceFirst("[*?{].*", "").length()) + 1);
        Path realDirectory = findDirectory(directory);
        if (realDirectory == null) {
            return List.of();
        }
        int depth = glob.contains("**")
                ? MAX_DIRECTORY_DEPTH
                : StringUtils.countOccurrencesOf(glob.substring(directory.length()), "/") + 1;
        AntPathMatcher matcher = new AntPathMatcher();
        return walkFiles(
                directory,
                realDirectory,
                depth,
                (path, attributes) -> matcher.match(glob, path) && getVersion(path) != null,
                limit);
    }

    @Override
    public @Nullable List<String> listDirectory(String directory, boolean recursive) {
        return listings.get(new ListingKey(directory, recursive)).orElse(null);
    }

    /**
     * Also renews the cached version of each file, which costs less here than in {@link #readVersion}, because the root
     * and the directory are resolved only once.
     */
    private @Nullable List<String> readListing(ListingKey key) {
        String directory = key.directory();
        try {
            Path root = siteRoot.resolve();
            List<Path> privatePaths = siteRoot.resolvePrivatePaths();
            String anyFile = directory + "file";
            Path realDirectory = SiteRootResolver.isVisible(anyFile) && !BackupFiles.isBackup(anyFile)
                    ? findDirectory(directory)
                    : null;
            if (realDirectory == null
                    || !isLinkAllowed(
                            anyFile, SiteRootResolver.toSitePath(realDirectory.resolve("file"), root, privatePaths))) {
                return null;
            }
            BiPredicate<String, BasicFileAttributes> renewVersion = (path, attributes) -> {
                Path file = realDirectory.resolve(path.substring(directory.length()));
                FileVersion version = attributes.isSymbolicLink()
                        ? readVersion(path)
                        : readRealFile(path, file, SiteRootResolver.toSitePath(file, root, privatePaths));
                versions.put(path, Optional.ofNullable(version));
                return version != null;
            };
            return walkFiles(
                    directory,
                    realDirectory,
                    key.recursive() ? MAX_DIRECTORY_DEPTH : 1,
                    renewVersion,
                    Integer.MAX_VALUE);
        } catch (IOException | InvalidPathException missingOrInvalid) {
            return null;
        }
    }

    private @Nullable Path findDirectory(String directory) throws IOException {
        Path diskPath = SiteFiles.isContent(directory) ? toDiskPath(directory, siteRoot.resolve()) : null;
        return diskPath == null || !Files.isDirectory(diskPath) ? null : diskPath.toRealPath();
    }

    /** Skips hidden directories, such as {@code .git}, and a file that is deleted during the walk. */
    private static List<String> walkFiles(
            String directory, Path realDirectory, int depth, BiPredicate<String, BasicFileAttributes> filter, int limit)
            throws IOException {
        List<String> paths = new ArrayList<>();
        Files.walkFileTree(realDirectory, Set.of(), depth, new SimpleFileVisitor<>() {
            private String toPath(Path file) {
                return directory + SiteRootResolver.toSlashedPath(realDirectory.relativize(file));
            }

            private boolean isHidden(Path entry) {
                return !entry.equals(realDirectory) && !SiteRootResolver.isVisible(toPath(entry) + "/file");
            }

            @Override
            public FileVisitResult preVisitDirectory(Path subdirectory, BasicFileAttributes attributes) {
                return isHidden(subdirectory) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String path = toPath(file);
                if (filter.test(path, attributes)) {
                    paths.add(path);
                }
                return paths.size() < limit ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (failure instanceof NoSuchFileException || isHidden(file)) {
                    return FileVisitResult.CONTINUE;
                }
                throw new IOException(directory + " cannot be listed", failure);
            }
        });
        return paths.stream().sorted().toList();
    }

    /** Discards the cached versions, so that the next lookup of each file reads the disk. */
    public void invalidateVersions() {
        versions.invalidateAll();
        listings.invalidateAll();
    }

    /** Like {@link #getVersion}, but bypasses the cache. */
    public @Nullable FileVersion pollVersion(String path) {
        FileVersion version = readVersion(path);
        if (version == null) {
            lineages.invalidate(path);
        }
        return version;
    }

    private @Nullable FileVersion readVersion(String path) {
        if (!SiteFiles.isContent(path) || !SiteRootResolver.isVisible(path) || BackupFiles.isBackup(path)) {
            return null;
        }
        try {
            Path root = siteRoot.resolve();
            Path diskPath = toDiskPath(path, root);
            if (diskPath == null || !Files.exists(diskPath)) {
                return null;
            }
            Path file = diskPath.toRealPath();
            return readRealFile(path, file, siteRoot.toSitePath(file, root));
        } catch (IOException | InvalidPathException missingOrInvalid) {
            return null;
        }
    }

    /** {@code target} is the site path of the real {@code file}, or null if that must not be read. */
    private @Nullable FileVersion readRealFile(String path, Path file, @Nullable String target) {
        if (!isLinkAllowed(path, target)) {
            return null;
        }
        try {
            Map<String, Object> attributes = Files.readAttributes(file, ATTRIBUTES);
            return Objects.equals(attributes.get("isRegularFile"), true) && attributes.get("size") instanceof Long size
                    ? new FileVersion(size, FileStamp.of(file, attributes), lineages.get(path, key -> new Object()))
                    : null;
        } catch (IOException missing) {
            return null;
        }
    }

    private @Nullable Path toDiskPath(String path, Path root) {
        if (!staticDirectory) {
            return UnicodeNames.resolvePath(root, path);
        }
        return SiteFiles.isPublic(path) ? UnicodeNames.resolvePath(root, path.substring("public/".length())) : null;
    }

    private boolean isLinkAllowed(String path, @Nullable String target) {
        if (target == null) {
            return false;
        }
        return staticDirectory || (SiteFiles.isPublic(path) ? SiteFiles.isPublic(target) : SiteFiles.isContent(target));
    }
}
