package dev.platen.cache;

import java.time.Duration;

/** A load failed. The message is logged and shown to operators, so it must contain no secret and no cache key. */
public final class LoadException extends RuntimeException {

    private final Duration minRetryDelay;
    private final boolean permanent;

    public LoadException(String message) {
        this(message, Duration.ZERO);
    }

    /** The entry's next load starts after {@code minRetryDelay} or {@link ExpiryPolicy#retry}, whichever is longer. */
    public LoadException(String message, Duration minRetryDelay) {
        this(message, minRetryDelay, false);
    }

    private LoadException(String message, Duration minRetryDelay, boolean permanent) {
        super(message, null, false, false);
        this.minRetryDelay = minRetryDelay;
        this.permanent = permanent;
    }

    public static LoadException createPermanent(String message) {
        return new LoadException(message, Duration.ZERO, /* permanent= */ true);
    }

    /** Whether the cause is known to be an error in the definition of what is loaded, such as invalid SQL, and not an outage. */
    public boolean isPermanent() {
        return permanent;
    }

    long getRetryDelayMillis(ExpiryPolicy policy) {
        return Math.max(minRetryDelay.toMillis(), policy.retry().toMillis());
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
