package dev.platen.xml.saxon.optimizer;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.om.TreeInfo;
import net.sf.saxon.style.StylesheetPackage;
import net.sf.saxon.trans.KeyDefinitionSet;
import net.sf.saxon.trans.KeyIndex;
import net.sf.saxon.trans.KeyManager;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import org.jspecify.annotations.Nullable;

/**
 * Caches the index of each {@code xsl:key} with its tree. Saxon loses its index at the first garbage collection after a
 * transformation.
 */
final class CachingKeyManager extends KeyManager {

    private record IndexKey(KeyDefinitionSet key, TreeInfo tree) {}

    private static final Object IN_PROGRESS = new Object();

    private final KeyManager delegate;
    private final Map<KeyDefinitionSet, Object> cacheKeys = new HashMap<>();

    /** An index is built once per transformation unless its key satisfies {@code isMemoizable}. */
    CachingKeyManager(StylesheetPackage stylesheet, Predicate<KeyDefinitionSet> isMemoizable) {
        super(stylesheet.getConfiguration(), stylesheet);
        delegate = stylesheet.getKeyManager();
        delegate.getAllKeyDefinitionSets().stream()
                .filter(isMemoizable)
                .forEach(key -> cacheKeys.put(key, new Object()));
    }

    @Override
    public @Nullable KeyDefinitionSet getKeyDefinitionSet(StructuredQName name) {
        return delegate.getKeyDefinitionSet(name);
    }

    @Override
    public Collection<KeyDefinitionSet> getAllKeyDefinitionSets() {
        return delegate.getAllKeyDefinitionSets();
    }

    @Override
    public KeyIndex obtainIndex(KeyDefinitionSet key, TreeInfo tree, XPathContext context) throws XPathException {
        Object cacheKey = cacheKeys.get(key);
        NodeInfo root = tree.getRootNode();
        PerTreeCache cache = cacheKey != null && root instanceof TinyNodeImpl node ? PerTreeCache.of(node) : null;
        if (cacheKey != null && cache != null && cache.get(cacheKey, root) instanceof KeyIndex cached) {
            return cached;
        }
        DependencyTrackingXsltController controller = DependencyTrackingXsltController.of(context);
        IndexKey indexKey = new IndexKey(key, tree);
        Object existing = controller.getTransformationState().putIfAbsent(indexKey, IN_PROGRESS);
        if (existing instanceof KeyIndex unsharedIndex) {
            controller.markRequestDependent();
            return unsharedIndex;
        }
        if (existing == IN_PROGRESS) {
            throw new XPathException("the key " + key.getKeyName().getDisplayName() + " is circular", "XTDE0640");
        }
        TrackedValue<KeyIndex> built;
        try {
            built = controller.trackDependencies(() -> {
                KeyIndex index = new KeyIndex(key.isRangeKey());
                index.buildIndex(key, tree, context);
                return index;
            });
        } finally {
            controller.getTransformationState().remove(indexKey);
        }
        if (cacheKey == null
                || cache == null
                || !built.isPure()
                || !cache.put(cacheKey, root, built.value(), countNodes(built.value()))) {
            controller.markRequestDependent();
            controller.getTransformationState().put(indexKey, built.value());
        }
        return built.value();
    }

    private static long countNodes(KeyIndex index) {
        return index.getUnderlyingMap().values().stream()
                .mapToLong(entry -> entry instanceof List<?> nodes ? nodes.size() : 1)
                .sum();
    }
}
