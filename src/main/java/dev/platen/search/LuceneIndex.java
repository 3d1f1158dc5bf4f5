package dev.platen.search;

import dev.platen.search.IndexFields.StoredValues;
import dev.platen.search.SearchResult.Hit;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SearcherFactory;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.apache.lucene.search.Weight;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/**
 * A Lucene index in a temporary directory. It is never committed: queries use near-real-time readers. One thread
 * writes, and any number search. The writing thread must not be interrupted, or Lucene closes the writer.
 */
public final class LuceneIndex implements Closeable {

    private static final double RAM_BUFFER_MEGABYTES = 8;

    /** The path breaks ties, so that the order does not depend on the order of indexing. */
    private static final Sort RANKING =
            new Sort(SortField.FIELD_SCORE, new SortField(IndexFields.PATH, SortField.Type.STRING));

    static {
        // The length of a query bounds its clauses, which are repeated for each searched column.
        IndexSearcher.setMaxClauseCount(Integer.MAX_VALUE);
    }

    private final IndexDefinition definition;
    private final Analyzer stemmingAnalyzer;
    private final Analyzer unstemmedAnalyzer = new SearchAnalyzer(List.of());
    private final SearchQueryParser parser;
    private final Path path;
    private final Directory directory;
    private final IndexWriter writer;
    private final SearcherManager searchers;

    public LuceneIndex(IndexDefinition definition, Path parentDirectory) throws IOException {
        this.definition = definition;
        stemmingAnalyzer = new SearchAnalyzer(definition.languages());
        parser = new SearchQueryParser(stemmingAnalyzer, unstemmedAnalyzer, IndexFields.getFieldWeights(definition));
        path = IndexDirectories.createDirectory(parentDirectory);
        directory = FSDirectory.open(path);
        writer = new IndexWriter(
                directory,
                new IndexWriterConfig(stemmingAnalyzer)
                        .setRAMBufferSizeMB(RAM_BUFFER_MEGABYTES)
                        .setMergeScheduler(new SerialMergeScheduler())
                        .setCommitOnClose(false));
        searchers = new SearcherManager(writer, new SearcherFactory() {
            @Override
            public IndexSearcher newSearcher(IndexReader reader, @Nullable IndexReader previousReader) {
                IndexSearcher searcher = new IndexSearcher(reader);
                // The source cache holds results, within its share of the heap.
                searcher.setQueryCache(null);
                return searcher;
            }
        });
    }

    /** Adds or replaces a document. Queries see it after {@link #publishChanges}. */
    public void putDocument(String documentPath, String text, List<@Nullable String> columnValues) throws IOException {
        writer.updateDocument(
                new Term(IndexFields.PATH, documentPath),
                IndexFields.createDocument(definition, documentPath, text, columnValues));
    }

    void deleteDocument(String documentPath) throws IOException {
        writer.deleteDocuments(new Term(IndexFields.PATH, documentPath));
    }

    public void publishChanges() throws IOException {
        searchers.maybeRefreshBlocking();
    }

    int getDocumentCount() {
        return writer.getDocStats().numDocs;
    }

    long computeSizeBytes() throws IOException {
        long sizeBytes = 0;
        for (String file : directory.listAll()) {
            try {
                sizeBytes += directory.fileLength(file);
            } catch (NoSuchFileException deleted) {
                // The last query on an old reader deletes the files of its merged segments.
            }
        }
        return sizeBytes;
    }

    /** Returns up to {@code count} hits, after the best {@code offset}. */
    public SearchResult search(String queryText, int offset, int count) throws IOException {
        IndexSearcher searcher = searchers.acquire();
        try {
            Query query = searcher.rewrite(parser.parse(queryText));
            int hitCount = Math.max(
                    1, Math.min(offset + count, searcher.getIndexReader().maxDoc()));
            TopDocs top = searcher.search(query, new TopFieldCollectorManager(RANKING, hitCount, Integer.MAX_VALUE));
            // Without scores, Lucene would split a word and its stems into separate clauses.
            Weight weight = searcher.createWeight(query, ScoreMode.COMPLETE, 1);
            StoredFields storedFields = searcher.storedFields();
            List<LeafReaderContext> leaves = searcher.getIndexReader().leaves();
            List<Hit> hits = new ArrayList<>();
            for (int i = offset; i < Math.min(offset + count, top.scoreDocs.length); i++) {
                FieldDoc hit = (FieldDoc) top.scoreDocs[i];
                hits.add(readHit(hit, leaves.get(ReaderUtil.subIndex(hit.doc, leaves)), weight, storedFields));
            }
            return new SearchResult(top.totalHits.value, hits);
        } finally {
            searchers.release(searcher);
        }
    }

    private Hit readHit(FieldDoc hit, LeafReaderContext leaf, Weight weight, StoredFields storedFields)
            throws IOException {
        List<Snippets.Match> matches = Snippets.findBestMatches(weight.matches(leaf, hit.doc - leaf.docBase));
        StoredValues values = IndexFields.readStoredValues(
                storedFields,
                hit.doc,
                definition.columnWeights().size(),
                matches.isEmpty() ? 0 : matches.get(0).start());
        return new Hit(
                ((BytesRef) hit.fields[1]).utf8ToString(),
                values.columnValues(),
                (Float) hit.fields[0],
                Snippets.createSnippet(values.chunk(), values.chunkOffset(), matches));
    }

    /** Deletes the index. A search in progress retains its reader, and completes. */
    @Override
    public void close() throws IOException {
        IOUtils.close(searchers, writer, directory, () -> FileSystemUtils.deleteRecursively(path));
    }
}
