package dev.platen.site.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Resolves the site's root directory, and decides which files below it may be read. */
public final class SiteRootResolver {

    private static final Pattern SETTINGS_FILE = Pattern.compile("(?i)application(-.*)?\\.(ya?ml|properties)");

    private final Path configuredPath;
    private final List<Path> privatePaths;

    /**
     * Creates a resolver for the directory {@code configuredPath}.
     *
     * @param privatePaths Platen's settings files and data directory, which are never read even if they are inside the
     *     site
     */
    public SiteRootResolver(Path configuredPath, List<Path> privatePaths) {
        this.configuredPath = configuredPath;
        this.privatePaths = privatePaths;
    }

    /** Returns the current real path of the root, following a deployment's symlink or a ConfigMap's {@code ..data}. */
    public Path resolve() throws IOException {
        Path configMap = configuredPath.resolve("..data");
        return (Files.isDirectory(configMap) ? configMap : configuredPath).toRealPath();
    }

    /**
     * Returns the path of {@code realFile} relative to {@code root}, or null if it is outside {@code root} or private.
     */
    @Nullable
    String toSitePath(Path realFile, Path root) throws IOException {
        return toSitePath(realFile, root, resolvePrivatePaths());
    }

    /** Returns the real paths of the private files and directories that exist. */
    List<Path> resolvePrivatePaths() throws IOException {
        List<Path> realPaths = new ArrayList<>();
        for (Path privatePath : privatePaths) {
            if (Files.exists(privatePath)) {
                realPaths.add(privatePath.toRealPath());
            }
        }
        return realPaths;
    }

    /** As {@link #toSitePath(Path, Path)}, for a caller that checks many files. */
    static @Nullable String toSitePath(Path realFile, Path root, List<Path> realPrivatePaths) {
        if (!realFile.startsWith(root)) {
            return null;
        }
        for (Path privatePath : realPrivatePaths) {
            if (isWithinOrCopyOf(realFile, privatePath)) {
                return null;
            }
        }
        String path = toSlashedPath(root.relativize(realFile));
        return isVisible(path) && !BackupFiles.isBackup(path) ? path : null;
    }

    /** A copy of a private file has its name plus a suffix, such as {@code settings.yml.1}. */
    private static boolean isWithinOrCopyOf(Path realFile, Path privatePath) {
        return realFile.startsWith(privatePath)
                || (realFile.toString().startsWith(privatePath.toString()) && Files.isRegularFile(privatePath));
    }

    /** Whether {@code path} has no empty segment, dotfile, backslash or NUL, and does not name a settings file. */
    public static boolean isVisible(String path) {
        String[] segments = path.split("/", -1);
        for (String segment : segments) {
            boolean dotfile = segment.startsWith(".") && !segment.equals(".well-known");
            if (segment.isEmpty() || dotfile || segment.indexOf('\\') >= 0 || segment.indexOf('\0') >= 0) {
                return false;
            }
        }
        return !SETTINGS_FILE.matcher(segments[segments.length - 1]).matches();
    }

    /** Formats {@code relative} with forward slashes on every platform. */
    public static String toSlashedPath(Path relative) {
        return relative.toString().replace(File.separatorChar, '/');
    }

    static NoSuchFileException createMissingFileException(String path, String hint) {
        return new NoSuchFileException(null, null, "there is no file " + path + hint);
    }
}
