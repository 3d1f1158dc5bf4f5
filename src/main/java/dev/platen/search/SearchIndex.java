package dev.platen.search;

import dev.platen.diagnostics.RateLimitedLogger;
import dev.platen.search.IncrementalIndexer.Changes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An index that follows its files. One indexer thread calls {@link #updateIfDue} and {@link #close}; the other methods
 * are thread-safe. If a write fails, a new index is built while queries use the old one.
 */
public final class SearchIndex {

    /** How long after its creation queries wait for an index to be complete, before they search a part of it. */
    private static final Duration INITIAL_WAIT = Duration.ofSeconds(2);

    /** How often a long update makes its progress visible to queries. */
    private static final Duration PUBLISH_INTERVAL = Duration.ofSeconds(2);

    /** The delay after a scan or a failed update as a multiple of its duration: 9% of one core, or 2% if idle. */
    private static final int DELAY_FACTOR = 10;

    private static final int IDLE_DELAY_FACTOR = 50;
    private static final Duration MAX_DELAY = Duration.ofMinutes(1);
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

    private final RateLimitedLogger log = new RateLimitedLogger(LoggerFactory.getLogger(SearchIndex.class));
    private final IndexDefinition definition;
    private final Path parentDirectory;
    private final long createdNanos = System.nanoTime();
    private final CountDownLatch firstUpdate = new CountDownLatch(1);

    private volatile DocumentCollection collection;
    private volatile @Nullable LuceneIndex published;
    private volatile IndexStatus status = IndexStatus.EMPTY;
    private volatile Object version = new Object();
    private volatile long lastUsedNanos = createdNanos;

    // Confined to the indexer thread.
    private @Nullable IncrementalIndexer indexer;
    private long lastUpdateNanos = createdNanos;
    private long lastCostNanos;

    SearchIndex(IndexDefinition definition, DocumentCollection collection, Path parentDirectory) {
        this.definition = definition;
        this.collection = collection;
        this.parentDirectory = parentDirectory;
    }

    void setCollection(DocumentCollection collection) {
        this.collection = collection;
    }

    public IndexStatus getStatus() {
        return status;
    }

    /** Returns a token that is replaced whenever results or the status may have changed. This counts as a use. */
    public Object getVersion() {
        recordUse();
        return version;
    }

    void recordUse() {
        lastUsedNanos = System.nanoTime();
    }

    boolean isIdle() {
        return System.nanoTime() - lastUsedNanos > IDLE_TIMEOUT.toNanos();
    }

    /** Waits until the first update has ended or, unless {@code unbounded}, until {@link #INITIAL_WAIT} is over. */
    public void awaitFirstUpdate(boolean unbounded) throws InterruptedException {
        long timeoutNanos = unbounded ? Long.MAX_VALUE : createdNanos + INITIAL_WAIT.toNanos() - System.nanoTime();
        boolean unused = firstUpdate.await(timeoutNanos, TimeUnit.NANOSECONDS);
    }

    /** Returns up to {@code count} hits, after the best {@code offset}. */
    public SearchResult search(String queryText, int offset, int count) throws IOException {
        LuceneIndex index = published;
        try {
            return index == null ? SearchResult.EMPTY : index.search(queryText, offset, count);
        } catch (AlreadyClosedException e) {
            if (index != null && !index.equals(published)) {
                return search(queryText, offset, count);
            }
            throw e;
        }
    }

    /** Stops between two documents once {@code cancelled} is true. */
    void updateIfDue(BooleanSupplier cancelled) {
        long startNanos = System.nanoTime();
        long delayNanos = lastCostNanos * (isIdle() ? IDLE_DELAY_FACTOR : DELAY_FACTOR);
        if (startNanos - lastUpdateNanos < Math.min(delayNanos, MAX_DELAY.toNanos())) {
            return;
        }
        boolean writing = true;
        try {
            IncrementalIndexer current = getOrCreateIndexer();
            writing = false;
            Changes changes = current.findChanges(collection);
            // The first scan includes class loading, so it does not predict the cost of the next.
            lastCostNanos = status.complete() ? System.nanoTime() - startNanos : 0;
            if (!changes.isEmpty() || !status.complete() || status.failure() != null) {
                writing = true;
                applyChanges(current, changes, cancelled);
            }
        } catch (IOException | RuntimeException | Error e) {
            if (writing) {
                discardIndexer();
            }
            lastCostNanos = System.nanoTime() - startNanos;
            recordFailure(e);
        } finally {
            lastUpdateNanos = System.nanoTime();
            firstUpdate.countDown();
        }
    }

    private IncrementalIndexer getOrCreateIndexer() throws IOException {
        if (indexer == null) {
            indexer = new IncrementalIndexer(new LuceneIndex(definition, parentDirectory));
        }
        return indexer;
    }

    private void applyChanges(IncrementalIndexer current, Changes changes, BooleanSupplier cancelled)
            throws IOException {
        int pendingCount = changes.modifiedPaths().size();
        setProgress(pendingCount, status.failure());
        for (String path : changes.deletedPaths()) {
            current.deleteDocument(path);
        }
        long publishedNanos = System.nanoTime();
        for (String path : changes.modifiedPaths()) {
            if (cancelled.getAsBoolean()) {
                return;
            }
            current.indexDocument(path, collection);
            setProgress(--pendingCount, status.failure());
            // A rebuild replaces a complete index only when it is complete itself.
            boolean rebuilding = status.complete() && !current.getIndex().equals(published);
            if (!rebuilding && System.nanoTime() - publishedNanos > PUBLISH_INTERVAL.toNanos()) {
                publishIndex(current, pendingCount);
                publishedNanos = System.nanoTime();
            }
        }
        publishIndex(current, 0);
    }

    private void publishIndex(IncrementalIndexer current, int pendingCount) throws IOException {
        LuceneIndex index = current.getIndex();
        index.publishChanges();
        LuceneIndex previous = published;
        published = index;
        if (!index.equals(previous)) {
            IOUtils.closeWhileHandlingException(previous);
        }
        status = new IndexStatus(
                status.complete() || pendingCount == 0,
                index.getDocumentCount(),
                pendingCount,
                index.computeSizeBytes(),
                current.getDiagnostics(),
                null);
        version = new Object();
    }

    private void setProgress(int pendingCount, @Nullable String failure) {
        IndexStatus last = status;
        status = new IndexStatus(
                last.complete(), last.documentCount(), pendingCount, last.sizeBytes(), last.diagnostics(), failure);
    }

    private void recordFailure(Throwable failure) {
        String message = "the search index cannot be updated: " + failure;
        log.logWarning("The next scan retries, because " + message);
        boolean wasFailing = status.failure() != null;
        setProgress(status.pendingCount(), message);
        if (!wasFailing) {
            version = new Object();
        }
    }

    private void discardIndexer() {
        if (indexer != null && !indexer.getIndex().equals(published)) {
            IOUtils.closeWhileHandlingException(indexer.getIndex());
        }
        indexer = null;
    }

    void close() {
        discardIndexer();
        IOUtils.closeWhileHandlingException(published);
        firstUpdate.countDown();
    }
}
