package dev.platen.refresh;

import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;

/**
 * A feature's callbacks for the three phases of a refresh: {@link #validate}, {@link #prepare} and {@link #onArmed}.
 * Each phase runs for all listeners, in {@link RefreshOrder}, before the next phase starts. Refreshes never run
 * concurrently. The initial load at startup is also a refresh.
 */
public interface RefreshListener {

    default RefreshOrder getOrder() {
        return RefreshOrder.LAST;
    }

    /** Reads and validates the feature's definitions. Must not use the database or modify anything but {@code candidate}. */
    default void validate(GenerationCandidate candidate) {}

    /**
     * Applies side effects, such as migrations, for a {@code candidate} that has no errors so far. An error reported here
     * rejects the refresh before the next listener runs.
     */
    default void prepare(GenerationCandidate candidate) {}

    /** Called once {@code generation} serves requests. Must not throw. */
    default void onArmed(Generation generation) {}

    /** Called instead of {@link #onArmed} if a refresh fails, to release what its candidate holds. Must not throw. */
    default void onRejected() {}
}
