package dev.platen.export;

import java.util.List;
import org.springframework.core.io.InputStreamSource;

/** The result of exporting one path. */
sealed interface ExportResult {

    /**
     * A file to write.
     *
     * @param origin the source of the content; two paths may share a file only if their origins are equal
     * @param links the paths in the site that the file links to
     */
    record Written(String file, String origin, InputStreamSource bytes, List<String> links, List<String> notes)
            implements ExportResult {}

    /** A variant of {@code path} that a static host resolves by itself. */
    record Alias(String path) implements ExportResult {}

    /** The path needs a running server. */
    record Skipped(String reason) implements ExportResult {}

    /** The server would return an error too, so a link to the path is broken. */
    record Rejected(String reason) implements ExportResult {}

    record Failed(List<String> diagnostics) implements ExportResult {}
}
