package dev.platen.cache;

import java.util.Locale;

/** Why an entry was removed. */
public enum RemovalReason {
    /** An operator removed it. */
    REMOVED,
    /** A write invalidated it. */
    INVALIDATED,
    /** The cache exceeded its size limit. */
    EVICTED,
    /** It was not read for {@link ExpiryPolicy#idle}. */
    IDLE,
    /** It has parameters, and expired without having been read again. */
    EXPIRED,
    /** It could not be reloaded within {@link ExpiryPolicy#maxStale}. */
    STALE;

    public String getId() {
        return name().toLowerCase(Locale.ROOT);
    }
}
