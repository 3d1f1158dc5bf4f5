package dev.platen.cache;

import org.jspecify.annotations.Nullable;

/** A value cached in a {@link CacheRegion}. Immutable. */
public interface CacheValue {

    /** Equal for two loads that found the same data. */
    Object version();

    /** The estimated heap size. */
    long sizeBytes();

    /** False once a file that the value was loaded from has changed. */
    default boolean isCurrent() {
        return true;
    }

    /** The error of a load that still produced a value, or null. */
    default @Nullable String warning() {
        return null;
    }
}
