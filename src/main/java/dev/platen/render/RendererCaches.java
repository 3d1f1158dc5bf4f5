package dev.platen.render;

import dev.platen.xml.FileAccessScope;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlDocumentProvider;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.DynamicStylesheet;
import dev.platen.xml.saxon.WhitespaceRule;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/**
 * One renderer's document and stylesheet caches, in front of the generation's shared cache. Not thread-safe. The
 * references are weak, so that an idle renderer does not retain an old generation.
 */
final class RendererCaches {

    private static final int MAX_ENTRIES = 512;

    private record Key(String path, Object variant) {}

    private final Map<Key, WeakReference<LoadResult<XdmNode>>> documents = new HashMap<>();
    private final Map<Key, WeakReference<LoadResult<CompiledStylesheet>>> stylesheets = new HashMap<>();

    private WeakReference<@Nullable XmlDocumentProvider> lastShared = new WeakReference<>(null);

    /** Returns a read-through view of {@code shared} for one render. */
    XmlDocumentProvider createView(XmlDocumentProvider shared) {
        // A command's copy of a generation has the same number, so the renderer does not fire, but it has other files.
        if (!lastShared.refersTo(shared)) {
            documents.clear();
            stylesheets.clear();
            lastShared = new WeakReference<>(shared);
        }
        return new XmlDocumentProvider() {
            @Override
            public SiteFiles getFiles() {
                return shared.getFiles();
            }

            @Override
            public LoadResult<XdmNode> getDocument(String path, WhitespaceRule stripping) {
                return getOrLoad(
                        documents, new Key(path, stripping), getFiles(), () -> shared.getDocument(path, stripping));
            }

            @Override
            public LoadResult<CompiledStylesheet> getDynamicStylesheet(DynamicStylesheet definition) {
                return shared.getDynamicStylesheet(definition);
            }

            @Override
            public LoadResult<CompiledStylesheet> getStylesheet(String path, FileAccessScope accessScope) {
                return getOrLoad(
                        stylesheets,
                        new Key(path, accessScope),
                        getFiles(),
                        () -> shared.getStylesheet(path, accessScope));
            }
        };
    }

    private static <T> LoadResult<T> getOrLoad(
            Map<Key, WeakReference<LoadResult<T>>> cache, Key key, SiteFiles files, Supplier<LoadResult<T>> shared) {
        WeakReference<LoadResult<T>> reference = cache.get(key);
        LoadResult<T> loaded = reference == null ? null : reference.get();
        if (loaded == null || !loaded.isCurrent(files)) {
            if (cache.size() >= MAX_ENTRIES) {
                cache.clear();
            }
            loaded = shared.get();
            cache.put(key, new WeakReference<>(loaded));
        }
        return loaded;
    }
}
