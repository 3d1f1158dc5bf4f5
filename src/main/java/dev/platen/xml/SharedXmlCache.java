package dev.platen.xml;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.EvictableCache;
import dev.platen.memory.HeapBudget;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.DynamicStylesheet;
import dev.platen.xml.saxon.HeapSizeEstimator;
import dev.platen.xml.saxon.NamePoolLimiter;
import dev.platen.xml.saxon.StylesheetCompiler;
import dev.platen.xml.saxon.WhitespaceRule;
import dev.platen.xml.saxon.XmlEngine;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One generation's cache of parsed documents and compiled stylesheets. Each is loaded on first use, and reloaded when a
 * content file that it depends on changes. If the reload fails, the last valid version is served (stale-if-error).
 *
 * <p>Thread-safe: all state is in the caches. Application files are never evicted; content is bounded by {@link
 * HeapBudget}.
 */
public final class SharedXmlCache implements XmlDocumentProvider, EvictableCache {

    private static final Logger log = LoggerFactory.getLogger(SharedXmlCache.class);
    private static final long MIN_EVICTED_BYTES = 64 * 1024;

    /** {@code variant} is a document's {@link WhitespaceRule} or a stylesheet's {@link FileAccessScope}. */
    private record Key(String path, Object variant) {}

    /** The variant of a {@link DynamicStylesheet}, which is evictable in any directory. */
    private record DynamicVariant(List<String> inputs) {}

    private final XmlEngine engine;
    private final SiteFiles files;
    private final Cache<Key, LoadResult<XdmNode>> documents = createCache(HeapBudget.CONTENT_DOCUMENTS);
    private final Cache<Key, LoadResult<CompiledStylesheet>> stylesheets = createCache(HeapBudget.CONTENT_STYLESHEETS);

    public SharedXmlCache(XmlEngine engine, SiteFiles files) {
        this.engine = engine;
        this.files = files;
        HeapGuard.registerCache(this);
    }

    /** Creates a cache over {@code newFiles} that inherits the entries whose application files are unchanged. */
    public SharedXmlCache createSuccessor(SiteFiles newFiles) {
        SharedXmlCache successor = new SharedXmlCache(engine, newFiles);
        stylesheets.asMap().forEach((key, loaded) -> successor.inheritEntry(successor.stylesheets, key, loaded));
        Set<Object> rulesInUse = new HashSet<>(Set.of(WhitespaceRule.PRESERVE_ALL));
        successor
                .stylesheets
                .asMap()
                .values()
                .forEach(loaded -> rulesInUse.add(loaded.getOrThrow().getStrippingRule()));
        documents.asMap().forEach((key, loaded) -> {
            if (rulesInUse.contains(key.variant())) {
                successor.inheritEntry(successor.documents, key, loaded);
            }
        });
        return successor;
    }

    private <T> void inheritEntry(Cache<Key, LoadResult<T>> cache, Key key, LoadResult<T> loaded) {
        List<FileDependency> applicationDependencies = loaded.dependencies().stream()
                .filter(dependency -> !dependency.isContent())
                .toList();
        if (loaded.value() != null && FileDependency.allCurrent(applicationDependencies, files)) {
            cache.put(key, loaded);
        }
    }

    public XmlEngine getEngine() {
        return engine;
    }

    @Override
    public SiteFiles getFiles() {
        return files;
    }

    @Override
    public LoadResult<XdmNode> getDocument(String path, WhitespaceRule whitespaceRule) {
        return getOrLoad(
                documents, new Key(path, whitespaceRule), recorder -> engine.parse(path, recorder, whitespaceRule));
    }

    @Override
    public LoadResult<CompiledStylesheet> getStylesheet(String path, FileAccessScope accessScope) {
        return getOrLoad(
                stylesheets,
                new Key(path, accessScope),
                recorder -> new StylesheetCompiler(engine, recorder, accessScope, path).compile());
    }

    /** Parses {@code path} for a single use, so that a scan of many files evicts nothing from the cache. */
    public LoadResult<XdmNode> parseUncached(String path) {
        return load(recorder -> engine.parse(path, recorder, WhitespaceRule.PRESERVE_ALL), null);
    }

    /** A request can supply the text and the parameters, so their names are limited and errors are not cached. */
    @Override
    public LoadResult<CompiledStylesheet> getDynamicStylesheet(DynamicStylesheet definition) {
        List<String> inputs = definition.createCacheKey();
        Key key = inputs == null ? null : new Key(definition.path(), new DynamicVariant(inputs));
        LoadResult<CompiledStylesheet> existing = key == null ? null : stylesheets.getIfPresent(key);
        if (existing != null && existing.isCurrent(files)) {
            return existing;
        }
        DependencyRecorder recorder = new DependencyRecorder(new HeapCheckingFiles(files));
        Supplier<CompiledStylesheet> compilation =
                () -> StylesheetCompiler.of(engine, recorder, definition).compile();
        try {
            CompiledStylesheet compiled =
                    definition.text() == null ? NamePoolLimiter.runUnlimited(compilation) : compilation.get();
            LoadResult<CompiledStylesheet> loaded = new LoadResult<>(compiled, List.of(), recorder.getDependencies());
            if (key != null) {
                stylesheets.put(key, loaded);
            }
            return loaded;
        } catch (DiagnosticException e) {
            return new LoadResult<>(null, e.getDiagnostics(), recorder.getDependencies());
        }
    }

    /** Parses {@code path} without caching it. Cached content has no line numbers, to save memory. */
    public XdmNode parseWithLineNumbers(String path) {
        DependencyRecorder recorder = new DependencyRecorder(new HeapCheckingFiles(files));
        return NamePoolLimiter.runUnlimited(() -> engine.parse(path, recorder, WhitespaceRule.PRESERVE_ALL, true));
    }

    /** Returns the errors of the cached files that have not changed since they failed to load. */
    public List<Diagnostic> getDiagnostics() {
        return Stream.concat(documents.asMap().values().stream(), stylesheets.asMap().values().stream())
                .filter(loaded -> !loaded.diagnostics().isEmpty() && loaded.isCurrent(files))
                .flatMap(loaded -> loaded.diagnostics().stream())
                .distinct()
                .sorted(Diagnostic.BY_LOCATION)
                .toList();
    }

    private <T> LoadResult<T> getOrLoad(
            Cache<Key, LoadResult<T>> cache, Key key, Function<DependencyRecorder, T> loader) {
        LoadResult<T> existing = cache.getIfPresent(key);
        if (existing != null && existing.isCurrent(files)) {
            return existing;
        }
        if (files.getVersion(key.path()) == null) {
            // Not cached: clients can request any number of missing files.
            cache.invalidate(key);
            return load(loader, null);
        }
        try {
            return HeapGuard.runTask(
                    key.path(),
                    () -> requireNonNull(cache.asMap()
                            .compute(
                                    key,
                                    (unused, previous) -> previous != null && previous.isCurrent(files)
                                            ? previous
                                            : load(loader, previous))));
        } catch (HeapExhaustedException e) {
            // Not cached: the file may fit once other tasks have ended.
            return new LoadResult<>(
                    null,
                    List.of(Diagnostic.inFile(key.path(), String.valueOf(e.getMessage()))),
                    List.of(FileDependency.of(key.path(), files)));
        }
    }

    @Override
    public long evictEntries() {
        return evictContent(documents) + evictContent(stylesheets);
    }

    /** Retains small entries, which may be needed as last valid versions, and the last valid versions in use. */
    private static <T> long evictContent(Cache<Key, LoadResult<T>> cache) {
        long evictedBytes = 0;
        for (Map.Entry<Key, LoadResult<T>> entry : cache.asMap().entrySet()) {
            LoadResult<T> loaded = entry.getValue();
            if (SiteFiles.isContent(entry.getKey().path())
                    && loaded.diagnostics().isEmpty()) {
                long bytes = HeapSizeEstimator.estimateBytes(loaded);
                if (bytes >= MIN_EVICTED_BYTES && cache.asMap().remove(entry.getKey(), loaded)) {
                    evictedBytes += bytes;
                }
            }
        }
        return evictedBytes;
    }

    private <T> LoadResult<T> load(Function<DependencyRecorder, T> loader, @Nullable LoadResult<T> previous) {
        DependencyRecorder recorder = new DependencyRecorder(new HeapCheckingFiles(files));
        try {
            T value = NamePoolLimiter.runUnlimited(() -> loader.apply(recorder));
            return new LoadResult<>(value, List.of(), recorder.getDependencies());
        } catch (DiagnosticException e) {
            if (previous == null || previous.value() == null || !previous.hasSameLineage(recorder.getDependencies())) {
                return new LoadResult<>(null, e.getDiagnostics(), recorder.getDependencies());
            }
            log.warn("Failed to reload a file; serving its last valid version: {}", e.getMessage());
            // The last valid version must be invalidated with its application files, even if this load did not read
            // them.
            Stream<FileDependency> applicationDependencies =
                    previous.dependencies().stream().filter(dependency -> !dependency.isContent());
            return new LoadResult<>(
                    previous.value(),
                    e.getDiagnostics(),
                    Stream.concat(recorder.getDependencies().stream(), applicationDependencies)
                            .distinct()
                            .toList());
        }
    }

    private static <T> Cache<Key, LoadResult<T>> createCache(HeapBudget budget) {
        long capacityKilobytes = budget.getBytes() / 1024;
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(capacityKilobytes)
                .weigher((Key key, LoadResult<T> loaded) -> weighInKilobytes(key, loaded, capacityKilobytes))
                .build();
    }

    /**
     * An entry of weight 0 is never evicted. The weight is capped, or an oversized entry would be reloaded on each use.
     */
    private static int weighInKilobytes(Key key, LoadResult<?> loaded, long capacityKilobytes) {
        long inputBytes = 0;
        if (key.variant() instanceof DynamicVariant variant) {
            inputBytes = HeapSizeEstimator.estimateCompiledBytes(
                    variant.inputs().stream().mapToLong(String::length).sum());
        } else if (!SiteFiles.isContent(key.path())) {
            return 0;
        }
        return (int) Math.min(1 + (inputBytes + HeapSizeEstimator.estimateBytes(loaded)) / 1024, capacityKilobytes / 2);
    }
}
