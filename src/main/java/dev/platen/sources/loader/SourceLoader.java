package dev.platen.sources.loader;

import dev.platen.cache.RegionLoader;
import java.util.List;

/** Loads the data of a source. */
public sealed interface SourceLoader extends RegionLoader<SourceKey, SourceValue>
        permits SqlSourceLoader, HttpSourceLoader, FileSourceLoader, GlobSourceLoader, SearchSourceLoader {

    /** Returns the name of the element that defines it, such as {@code sql}. */
    String getKind();

    /** Returns the names of the parameters that it binds. */
    List<String> getParameterNames();

    /** Whether its data is {@code <rows>}, which can be paged. */
    default boolean hasRows() {
        return this instanceof SqlSourceLoader
                || this instanceof GlobSourceLoader
                || this instanceof SearchSourceLoader;
    }

    /** Whether changes are detected by polling, so that its data needs no TTL. */
    default boolean isWatched() {
        return this instanceof FileSourceLoader
                || this instanceof GlobSourceLoader
                || this instanceof SearchSourceLoader;
    }

    @Override
    default boolean hasParameters(SourceKey key) {
        return key.isClientControlled();
    }

    /** Returns the parameters that cannot be {@code multiple}. */
    default List<String> getSingleValueParameterNames() {
        return getParameterNames();
    }
}
