package dev.platen.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.search.SearchResult.Hit;
import dev.platen.xml.FileDependency;
import dev.platen.xml.FileVersion;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SiteFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Updates of an index, and its recovery from failures. */
class SearchIndexTest {

    private static final IndexDefinition DEFINITION = new IndexDefinition(List.of(), List.of("en"), List.of());

    /** Documents in memory, whose reads can be counted, blocked and failed. */
    private static final class FaultyCollection implements DocumentCollection, SiteFiles {

        final Map<String, String> texts = new ConcurrentSkipListMap<>(Map.of("data/a", "ink", "data/b", "paper"));
        final List<String> readPaths = new ArrayList<>();
        volatile CompletableFuture<Boolean> readPermit = CompletableFuture.completedFuture(true);
        boolean listingFails;

        @Override
        public SiteFiles getFiles() {
            return this;
        }

        @Override
        public List<String> listPaths() throws IOException {
            if (listingFails) {
                throw new IOException("data/ cannot be listed");
            }
            return List.copyOf(texts.keySet());
        }

        @Override
        public LoadResult<Content> readDocument(String path) {
            boolean unused = readPermit.join();
            readPaths.add(path);
            return new LoadResult<>(
                    new Content(texts.get(path), List.of()), List.of(), List.of(FileDependency.of(path, this)));
        }

        @Override
        public FileVersion getVersion(String path) {
            return new FileVersion(0, texts.get(path));
        }

        @Override
        public InputStream open(String path) {
            throw new UnsupportedOperationException();
        }
    }

    private final FaultyCollection collection = new FaultyCollection();

    @TempDir
    Path parentDirectory;

    private SearchIndex index;

    @BeforeEach
    void createIndex() {
        index = new SearchIndex(DEFINITION, collection, parentDirectory);
    }

    @AfterEach
    void closeIndex() {
        index.close();
    }

    private void updateUntil(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .until(() -> {
                    index.updateIfDue(() -> false);
                    return condition.call();
                });
    }

    private List<String> findPaths(String query) throws IOException {
        return index.search(query, 0, 10).hits().stream().map(Hit::path).toList();
    }

    @Test
    void updateReadsOnlyChangedFiles() throws IOException {
        updateUntil(() -> index.getStatus().complete());
        collection.readPaths.clear();

        collection.texts.put("data/b", "ink");
        updateUntil(() -> findPaths("ink").size() == 2);

        assertThat(collection.readPaths).containsExactly("data/b");
        assertThat(findPaths("paper")).isEmpty();
    }

    @Test
    void failedListingRetainsTheIndex() throws IOException {
        updateUntil(() -> index.getStatus().complete());

        collection.listingFails = true;
        updateUntil(() -> index.getStatus().failure() != null);
        assertThat(findPaths("ink")).containsExactly("data/a");
        collection.listingFails = false;
        updateUntil(() -> index.getStatus().failure() == null);

        assertThat(collection.readPaths).containsExactly("data/a", "data/b");
    }

    @Test
    void indexIsRebuiltEachTimeItsDirectoryIsDeleted() throws IOException {
        updateUntil(() -> index.getStatus().complete());
        for (String word : List.of("type", "forme")) {
            for (File directory : parentDirectory.toFile().listFiles()) {
                FileSystemUtils.deleteRecursively(directory);
            }
            collection.texts.put("data/b", word);

            updateUntil(() -> index.getStatus().failure() != null);
            assertThat(findPaths("ink")).containsExactly("data/a");
            updateUntil(() -> findPaths(word).size() == 1);

            assertThat(index.getStatus().failure()).isNull();
            assertThat(parentDirectory.toFile().list()).hasSize(1);
        }
    }

    @Test
    void textBeyondTheLimitIsReported() throws IOException {
        collection.texts.put("data/a", "first" + " ".repeat(IncrementalIndexer.MAX_TEXT_LENGTH) + "last");

        updateUntil(() -> index.getStatus().complete());

        assertThat(findPaths("first")).containsExactly("data/a");
        assertThat(index.getStatus().diagnostics().toString()).contains("data/a:1:1: only the first 4000000");
    }

    @Test
    void registryOpensAnIndexWithoutWaitingForItsDocuments() throws IOException {
        collection.readPermit = new CompletableFuture<>();
        try (SearchIndexRegistry registry = new SearchIndexRegistry(parentDirectory)) {
            SearchIndex building = registry.openIndex(DEFINITION, collection);
            await().until(() -> building.getStatus().pendingCount() == 2);
            assertThat(building.getStatus().complete()).isFalse();
            assertThat(building.search("ink", 0, 10).totalCount()).isZero();

            collection.readPermit.complete(true);
            await().until(() -> building.search("ink", 0, 10).totalCount() == 1);
        }
        assertThat(parentDirectory).isEmptyDirectory();
    }
}
