package dev.platen.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Finds paths that the file system treats as the same file: those that differ in letter case on macOS and Windows, or
 * in Unicode normalization on macOS. Not thread-safe.
 */
final class PathCollisionDetector {

    private final Path root;
    private final Map<String, Set<String>> pathsByFoldedName = new HashMap<>();

    PathCollisionDetector(Path root) {
        this.root = root;
    }

    /** Returns the parent directories of {@code path} from the top, followed by {@code path} itself. */
    static List<String> listPathPrefixes(String path) {
        List<String> prefixes = new ArrayList<>();
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            prefixes.add(path.substring(0, slash));
        }
        prefixes.add(path);
        return prefixes;
    }

    void addPath(String path) {
        listPathPrefixes(path)
                .forEach(prefix -> pathsByFoldedName
                        .computeIfAbsent(foldCase(prefix), unused -> new HashSet<>())
                        .add(prefix));
    }

    /** Removes exactly {@code path}, and neither its aliases nor its descendants. */
    void removePath(String path) {
        pathsByFoldedName.getOrDefault(foldCase(path), new HashSet<>()).remove(path);
    }

    /** Returns the other registered paths that refer to the same file or directory as {@code path}. */
    List<String> findAliases(String path) throws IOException {
        List<String> aliases = new ArrayList<>();
        for (String other : pathsByFoldedName.getOrDefault(foldCase(path), Set.of())) {
            if (!other.equals(path) && isSameFile(root.resolve(path), root.resolve(other))) {
                aliases.add(other);
            }
        }
        return aliases;
    }

    private static boolean isSameFile(Path one, Path other) throws IOException {
        return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
    }

    private static String foldCase(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFD)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    }
}
