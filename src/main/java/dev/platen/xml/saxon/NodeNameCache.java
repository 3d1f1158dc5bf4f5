package dev.platen.xml.saxon;

import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.NameChecker;
import net.sf.saxon.om.NamePool;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NoNamespaceName;
import net.sf.saxon.om.NodeName;
import org.jspecify.annotations.Nullable;

/**
 * A two-way set-associative cache of the names that were parsed recently, because {@link NamePool} takes a lock for
 * each name of each document. Thread-safe without a lock: entries are immutable, and a lost one only causes a miss.
 */
final class NodeNameCache {

    private static final int CAPACITY = 4096;

    /** Bounds the retained memory, since no other limit counts prefixes. */
    private static final int MAX_NAME_LENGTH = 200;

    private record Entry(String uri, String qualifiedName, NodeName name) {

        boolean matches(String otherUri, String otherQualifiedName) {
            return qualifiedName.equals(otherQualifiedName) && uri.equals(otherUri);
        }
    }

    private final NamePool pool;
    private final @Nullable Entry[] entries = new Entry[CAPACITY];

    NodeNameCache(NamePool pool) {
        this.pool = pool;
    }

    /** Returns the name with its fingerprint, which is allocated if necessary. */
    NodeName getName(String uri, String localName, String qualifiedName) {
        int index = (qualifiedName.hashCode() * 2) & (CAPACITY - 1);
        Entry first = entries[index];
        if (first != null && first.matches(uri, qualifiedName)) {
            return first.name;
        }
        Entry second = entries[index + 1];
        if (second != null && second.matches(uri, qualifiedName)) {
            return second.name;
        }
        NodeName name = allocateName(uri, localName, qualifiedName);
        if (qualifiedName.length() <= MAX_NAME_LENGTH) {
            entries[index + 1] = first;
            entries[index] = new Entry(uri, qualifiedName, name);
        }
        return name;
    }

    private NodeName allocateName(String uri, String localName, String qualifiedName) {
        return uri.isEmpty()
                ? new NoNamespaceName(localName, pool.allocateFingerprint(NamespaceUri.NULL, localName))
                : new FingerprintedQName(NameChecker.getPrefix(qualifiedName), NamespaceUri.of(uri), localName, pool);
    }
}
