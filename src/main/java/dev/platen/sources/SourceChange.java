package dev.platen.sources;

import java.util.Set;

/** An external change to cached values, which can be replicated to other nodes. Undefined source names are ignored. */
public record SourceChange(Action action, Set<String> names) {

    /** The kind of change. Constants are stored in the database by name. */
    public enum Action {
        /** A write was committed: the named sources and their dependents are invalidated, including loads in flight. */
        INVALIDATE,
        /** Like INVALIDATE, for every SQL source; the names are ignored. */
        INVALIDATE_ALL,
        /** Values are reloaded, and readers get the old values until the reload completes. */
        RELOAD,
        /** Values are removed, and loaded again on the next request. */
        REMOVE
    }

    /** Beans of this type are notified of each change that originates on this node, after it is applied locally. */
    @FunctionalInterface
    public interface Listener {
        void onSourceChange(SourceChange change);
    }

    public SourceChange {
        names = Set.copyOf(names);
    }
}
