package dev.platen.site.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.stream.Stream;

/** Matches canonically equivalent names: files copied from macOS often have NFD names, while links are typed in NFC. */
public final class UnicodeNames {

    private UnicodeNames() {}

    /** The form in which two canonically equivalent names are equal. */
    public static String normalizeName(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    /** Resolves each segment of {@code path} to the first that exists of its given, NFC and NFD forms. */
    static Path resolvePath(Path directory, String path) {
        if (path.chars().allMatch(character -> character < 0x80)) {
            return directory.resolve(path);
        }
        Path resolved = directory;
        for (String segment : path.split("/", -1)) {
            Path existing = Stream.of(
                            segment, normalizeName(segment), Normalizer.normalize(segment, Normalizer.Form.NFD))
                    .map(resolved::resolve)
                    .filter(Files::exists)
                    .findFirst()
                    .orElse(null);
            if (existing == null) {
                return directory.resolve(path);
            }
            resolved = existing;
        }
        return resolved;
    }
}
