package dev.platen.proxy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.EvictableCache;
import dev.platen.memory.HeapBudget;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileDependency;
import dev.platen.xml.FileVersion;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlDocumentProvider;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.HeapSizeEstimator;
import dev.platen.xml.saxon.StylesheetCompiler;
import dev.platen.xml.saxon.WhitespaceRule;
import dev.platen.xml.saxon.XmlEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/**
 * Compiled stylesheets and parsed documents from upstreams, cached by content, in an engine that the site's pages do
 * not use. Thread-safe.
 *
 * <p>A load is a function of the files that it reads, in order. The cache is a trie over those reads: the key of a
 * node is the versions read so far, and the node is either the next URL to read or the result. A client therefore
 * reaches a result only if it has itself fetched identical bytes for every file in it.
 */
final class UpstreamXmlCache implements EvictableCache {

    private static final long CAPACITY_BYTES = HeapBudget.UPSTREAM_RESOURCES.getBytes() / 2;
    private static final int NODE_OVERHEAD_BYTES = 512;

    /** Creates the cache on first use, and replaces it when upstreams have filled its engine's name pool. */
    static final class Holder {

        private final Supplier<UpstreamXmlCache> factory;
        private volatile @Nullable UpstreamXmlCache current;

        Holder(Supplier<UpstreamXmlCache> factory) {
            this.factory = factory;
        }

        UpstreamXmlCache getCache() {
            UpstreamXmlCache cache = current;
            return cache == null || cache.isExhausted() ? replaceCache() : cache;
        }

        private synchronized UpstreamXmlCache replaceCache() {
            UpstreamXmlCache cache = current;
            if (cache == null || cache.isExhausted()) {
                cache = factory.get();
                current = cache;
            }
            return cache;
        }
    }

    /** {@code variant} is a document's {@link WhitespaceRule} or a stylesheet's {@link FileAccessScope}. */
    private record Key(Object variant, List<FileDependency> reads) {}

    /** Exactly one component is not null. */
    private record Node(@Nullable String nextUri, @Nullable LoadResult<?> result) {}

    private final XmlEngine engine;

    /** The site's files in this engine, for the stylesheets that a route names. */
    private final SharedXmlCache siteXml;

    private final Cache<Key, Node> nodes = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CAPACITY_BYTES)
            .weigher(UpstreamXmlCache::weighNode)
            .build();

    UpstreamXmlCache(XmlEngine engine, SiteFiles siteFiles) {
        this.engine = engine;
        this.siteXml = new SharedXmlCache(engine, siteFiles);
        HeapGuard.registerCache(this);
    }

    /** The weight is capped, or an oversized stylesheet would be compiled for each request. */
    private static int weighNode(Key key, Node node) {
        long bytes = NODE_OVERHEAD_BYTES
                + 2L * key.reads().get(key.reads().size() - 1).path().length()
                + (node.result() == null ? 0 : HeapSizeEstimator.estimateBytes(node.result()));
        return (int) Math.min(bytes, CAPACITY_BYTES / 2);
    }

    boolean isExhausted() {
        return engine.getNamePoolLimiter().isExhausted();
    }

    /** Fetches the stylesheet at {@code uri} and its modules. Blocks. */
    void prefetchStylesheet(String uri, UpstreamFiles files) {
        if (findResult(FileAccessScope.UPSTREAM, uri, files::fetchVersion) == null) {
            ModulePrefetcher.fetchModules(uri, files);
        }
    }

    /** Returns the view of one request. Its document at {@code documentUri} is parsed and not cached. */
    XmlDocumentProvider createProvider(UpstreamFiles files, String documentUri) {
        return new XmlDocumentProvider() {
            @Override
            public SiteFiles getFiles() {
                return files;
            }

            @Override
            public LoadResult<XdmNode> getDocument(String path, WhitespaceRule rule) {
                if (!SiteFiles.isUrl(path)) {
                    return siteXml.getDocument(path, rule);
                }
                Function<DependencyRecorder, XdmNode> parser = recorder -> engine.parse(path, recorder, rule);
                return path.equals(documentUri) ? load(files, parser) : getOrLoad(rule, path, files, parser);
            }

            @Override
            public LoadResult<CompiledStylesheet> getStylesheet(String path, FileAccessScope scope) {
                if (!SiteFiles.isUrl(path)) {
                    return siteXml.getStylesheet(path, FileAccessScope.PAGE);
                }
                return getOrLoad(
                        scope,
                        path,
                        files,
                        recorder -> new StylesheetCompiler(engine, recorder, scope, path).compile());
            }
        };
    }

    @SuppressWarnings("unchecked") // The type of the variant determines the type of the result.
    private <T> LoadResult<T> getOrLoad(
            Object variant, String uri, UpstreamFiles files, Function<DependencyRecorder, T> loader) {
        LoadResult<T> cached = (LoadResult<T>) findResult(variant, uri, files::getVersion);
        if (cached != null) {
            return cached;
        }
        LoadResult<T> loaded = load(files, loader);
        if (loaded.value() != null && !files.hasUnknownResources() && !isExhausted()) {
            List<FileDependency> reads = loaded.dependencies();
            for (int count = 1; count < reads.size(); count++) {
                nodes.put(
                        new Key(variant, reads.subList(0, count)),
                        new Node(reads.get(count).path(), null));
            }
            nodes.put(new Key(variant, reads), new Node(null, loaded));
        }
        return loaded;
    }

    private @Nullable LoadResult<?> findResult(
            Object variant, String uri, Function<String, @Nullable FileVersion> versions) {
        List<FileDependency> reads = new ArrayList<>();
        String nextUri = uri;
        while (true) {
            reads.add(new FileDependency(nextUri, versions.apply(nextUri)));
            Node node = nodes.getIfPresent(new Key(variant, List.copyOf(reads)));
            if (node == null) {
                return null;
            }
            nextUri = node.nextUri();
            if (nextUri == null) {
                return node.result();
            }
        }
    }

    private static <T> LoadResult<T> load(UpstreamFiles files, Function<DependencyRecorder, T> loader) {
        DependencyRecorder recorder = new DependencyRecorder(files);
        try {
            T value = loader.apply(recorder);
            return new LoadResult<>(value, List.of(), recorder.getDependencies());
        } catch (DiagnosticException e) {
            return new LoadResult<>(null, e.getDiagnostics(), recorder.getDependencies());
        }
    }

    @Override
    public long evictEntries() {
        long evictedBytes =
                nodes.policy().eviction().orElseThrow().weightedSize().orElse(0);
        nodes.invalidateAll();
        return evictedBytes;
    }
}
