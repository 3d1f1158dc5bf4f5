package dev.platen.search;

import dev.platen.diagnostics.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The progress of an index.
 *
 * @param complete whether every file has been read at least once
 * @param documentCount the number of documents that a query searches
 * @param pendingCount the number of new or changed files that are not read yet
 * @param diagnostics the errors in documents
 * @param failure why the last update failed, or null
 */
public record IndexStatus(
        boolean complete,
        int documentCount,
        int pendingCount,
        long sizeBytes,
        List<Diagnostic> diagnostics,
        @Nullable String failure) {

    public static final IndexStatus EMPTY = new IndexStatus(false, 0, 0, 0, List.of(), null);
}
