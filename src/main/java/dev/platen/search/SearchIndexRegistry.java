package dev.platen.search;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.memory.PeriodicTasks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The open indexes, each with its own indexer thread. An index that the armed generation does not define is deleted
 * once it is idle, so that requests on the previous generation can complete. Thread-safe.
 */
public final class SearchIndexRegistry implements AutoCloseable {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(5);

    private record OpenIndex(SearchIndex index, ScheduledExecutorService executor) {

        /** Deletes the index on its own thread, after the update in progress. */
        void shutDown() {
            executor.execute(index::close);
            executor.shutdown();
        }
    }

    private final Path parentDirectory;
    private final Map<IndexDefinition, OpenIndex> openIndexes = new ConcurrentHashMap<>();
    private volatile Set<IndexDefinition> armedDefinitions = Set.of();
    private volatile boolean closed;

    public SearchIndexRegistry(Path parentDirectory) {
        this.parentDirectory = parentDirectory;
    }

    /** Returns the index of {@code definition}. If there is none, starts to build it in the background. */
    @CanIgnoreReturnValue
    public synchronized SearchIndex openIndex(IndexDefinition definition, DocumentCollection collection) {
        if (closed) {
            throw new IllegalStateException("The search indexes are closed");
        }
        SearchIndex index = openIndexes
                .computeIfAbsent(definition, key -> startIndex(key, collection))
                .index();
        index.recordUse();
        return index;
    }

    public @Nullable SearchIndex findIndex(IndexDefinition definition) {
        OpenIndex open = openIndexes.get(definition);
        return open == null ? null : open.index();
    }

    /** Retains the indexes of the armed generation, and makes them read from its {@code collections}. */
    public synchronized void retainIndexes(Map<IndexDefinition, DocumentCollection> collections) {
        openIndexes.forEach((definition, open) -> {
            DocumentCollection collection = collections.get(definition);
            if (collection != null) {
                open.index().setCollection(collection);
            }
        });
        armedDefinitions = Set.copyOf(collections.keySet());
    }

    private OpenIndex startIndex(IndexDefinition definition, DocumentCollection collection) {
        ScheduledExecutorService executor = PeriodicTasks.createDaemonExecutor("search-indexer-");
        SearchIndex index = new SearchIndex(definition, collection, parentDirectory);
        Runnable poll = () -> {
            index.updateIfDue(() -> closed || isObsolete(definition, index));
            closeIfObsolete(definition, index);
        };
        PeriodicTasks.scheduleWithFixedDelay(executor, poll, Duration.ZERO, POLL_INTERVAL);
        return new OpenIndex(index, executor);
    }

    private boolean isObsolete(IndexDefinition definition, SearchIndex index) {
        return !armedDefinitions.contains(definition) && index.isIdle();
    }

    private synchronized void closeIfObsolete(IndexDefinition definition, SearchIndex index) {
        OpenIndex open = isObsolete(definition, index) ? openIndexes.remove(definition) : null;
        if (open != null) {
            open.shutDown();
        }
    }

    @Override
    public void close() {
        List<OpenIndex> remaining;
        synchronized (this) {
            closed = true;
            remaining = List.copyOf(openIndexes.values());
            openIndexes.clear();
        }
        remaining.forEach(OpenIndex::shutDown);
        try {
            for (OpenIndex open : remaining) {
                boolean unused = open.executor().awaitTermination(SHUTDOWN_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
