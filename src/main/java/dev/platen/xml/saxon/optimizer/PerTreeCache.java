package dev.platen.xml.saxon.optimizer;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import net.sf.saxon.tree.tiny.TinyParentNodeImpl;
import net.sf.saxon.tree.tiny.TinyTree;
import org.jspecify.annotations.Nullable;

/**
 * Caches values that are computed from one tree. The tree references it softly, so it is freed with the tree or under
 * memory pressure. It never references a stylesheet, and is cleared when its weight exceeds a small multiple of the
 * tree's node count.
 *
 * <p>Thread-safe without a lock: entries are published complete, and a lost entry is only recomputed.
 */
final class PerTreeCache {

    private static final String USER_DATA_KEY = PerTreeCache.class.getName();
    private static final int MAX_ENTRIES_PER_NODE = 6;

    /** Below this node count, a scan is faster than a lookup. */
    static final int MIN_NODE_COUNT = 16;

    private record Key(Object cacheKey, NodeInfo node) {}

    private final Map<Key, Object> entries = new ConcurrentHashMap<>();
    private final AtomicLong weight = new AtomicLong();
    private final long capacity;

    private PerTreeCache(TinyTree tree) {
        capacity = 1024 + (long) MAX_ENTRIES_PER_NODE * (tree.getNumberOfNodes() + tree.getNumberOfAttributes());
    }

    static PerTreeCache of(TinyNodeImpl node) {
        TinyTree tree = node.getTree();
        if (tree.getUserData(USER_DATA_KEY) instanceof SoftReference<?> cached
                && cached.get() instanceof PerTreeCache cache) {
            return cache;
        }
        PerTreeCache cache = new PerTreeCache(tree);
        synchronized (tree) {
            tree.setUserData(USER_DATA_KEY, new SoftReference<>(cache));
        }
        return cache;
    }

    /** Whether {@code node} has at least {@link #MIN_NODE_COUNT} descendants. */
    static boolean isLarge(TinyNodeImpl node) {
        int first = node.getNodeNumber();
        if (!(node instanceof TinyParentNodeImpl)
                || first + MIN_NODE_COUNT >= node.getTree().getNumberOfNodes()) {
            return false;
        }
        short[] depths = node.getTree().getNodeDepthArray();
        for (int next = first + 1; next <= first + MIN_NODE_COUNT; next++) {
            if (depths[next] <= depths[first]) {
                return false;
            }
        }
        return true;
    }

    /** Whether all {@code items} are in the tree of {@code node}, so that caching them there retains no other tree. */
    static boolean areInSameTree(NodeInfo node, GroundedValue items) {
        for (Item item : items.asIterable()) {
            if (!(item instanceof NodeInfo other) || other.getTreeInfo() != node.getTreeInfo()) {
                return false;
            }
        }
        return true;
    }

    @Nullable
    Object get(Object cacheKey, NodeInfo node) {
        return entries.get(new Key(cacheKey, node));
    }

    /** Returns false if the capacity was exceeded. {@code cacheKey} must not reference anything large. */
    @CanIgnoreReturnValue
    boolean put(Object cacheKey, NodeInfo node, Object value, long nodeCount) {
        if (weight.addAndGet(2 + nodeCount) > capacity) {
            entries.clear();
            weight.set(0);
            return false;
        }
        entries.put(new Key(cacheKey, node), value);
        return true;
    }
}
