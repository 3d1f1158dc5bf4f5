package dev.platen.search;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.search.DocumentCollection.Content;
import dev.platen.xml.FileDependency;
import dev.platen.xml.FileVersion;
import dev.platen.xml.LoadResult;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the changes of files to one {@link LuceneIndex}. Not thread-safe. */
final class IncrementalIndexer {

    /** Bounds the memory that the postings of one document need until they are flushed. */
    static final int MAX_TEXT_LENGTH = 4_000_000;

    private static final Logger log = LoggerFactory.getLogger(IncrementalIndexer.class);

    /** The files to read, and the documents whose files no longer exist. */
    record Changes(List<String> modifiedPaths, Set<String> deletedPaths) {

        boolean isEmpty() {
            return modifiedPaths.isEmpty() && deletedPaths.isEmpty();
        }
    }

    private final LuceneIndex index;

    /** By document: its own file first, then the files that it includes. */
    private final Map<String, List<FileDependency>> dependencies = new HashMap<>();

    private final Map<String, Diagnostic> diagnostics = new TreeMap<>();

    IncrementalIndexer(LuceneIndex index) {
        this.index = index;
    }

    LuceneIndex getIndex() {
        return index;
    }

    List<Diagnostic> getDiagnostics() {
        return diagnostics.values().stream().distinct().toList();
    }

    Changes findChanges(DocumentCollection collection) throws IOException {
        List<String> paths = collection.listPaths();
        Set<String> deletedPaths = new HashSet<>(dependencies.keySet());
        paths.forEach(deletedPaths::remove);
        List<String> modifiedPaths = paths.stream()
                .filter(path -> {
                    List<FileDependency> indexed = dependencies.get(path);
                    return indexed == null || !FileDependency.allCurrent(indexed, collection.getFiles());
                })
                .toList();
        return new Changes(modifiedPaths, deletedPaths);
    }

    void deleteDocument(String path) throws IOException {
        index.deleteDocument(path);
        dependencies.remove(path);
        diagnostics.remove(path);
    }

    /** A file that has become malformed retains its last valid version in the index, as it does in pages. */
    void indexDocument(String path, DocumentCollection collection) throws IOException {
        LoadResult<Content> loaded = collection.readDocument(path);
        List<FileDependency> previous = dependencies.put(path, loaded.dependencies());
        diagnostics.remove(path);
        Content content = loaded.value();
        if (content == null) {
            FileVersion version = loaded.dependencies().get(0).version();
            if (version == null
                    || previous == null
                    || !version.hasSameLineage(previous.get(0).version())) {
                index.deleteDocument(path);
            }
            if (version != null) {
                reportError(path, loaded.diagnostics().get(0));
            }
            return;
        }
        String text = content.text();
        if (text.length() > MAX_TEXT_LENGTH) {
            text = text.substring(0, MAX_TEXT_LENGTH);
            reportError(
                    path, Diagnostic.inFile(path, "only the first " + MAX_TEXT_LENGTH + " characters are searchable"));
        }
        index.putDocument(path, text, content.columnValues());
    }

    private void reportError(String path, Diagnostic diagnostic) {
        diagnostics.put(path, diagnostic);
        log.warn("Failed to index {} completely: {}", path, diagnostic);
    }
}
