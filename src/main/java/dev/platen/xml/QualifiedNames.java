package dev.platen.xml;

import org.jspecify.annotations.Nullable;

/**
 * Joins prefixes and local names through a direct-mapped cache, so that a repeated name is neither copied nor hashed
 * again. Thread-safe without a lock: entries are immutable, and a lost one only causes a miss.
 */
public final class QualifiedNames {

    private static final int CAPACITY = 4096;

    /** Bounds the memory that names from clients can retain. */
    private static final int MAX_CACHED_LENGTH = 100;

    private record Entry(String prefix, String localName, String qualifiedName) {}

    private static final @Nullable Entry[] ENTRIES = new Entry[CAPACITY];

    private QualifiedNames() {}

    public static String joinName(@Nullable String prefix, String localName) {
        if (prefix == null || prefix.isEmpty()) {
            return localName;
        }
        int index = (31 * prefix.hashCode() + localName.hashCode()) & (CAPACITY - 1);
        Entry entry = ENTRIES[index];
        if (entry != null && entry.localName.equals(localName) && entry.prefix.equals(prefix)) {
            return entry.qualifiedName;
        }
        String qualifiedName = prefix + ":" + localName;
        if (qualifiedName.length() <= MAX_CACHED_LENGTH) {
            ENTRIES[index] = new Entry(prefix, localName, qualifiedName);
        }
        return qualifiedName;
    }
}
