package dev.platen.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of ranked documents.
 *
 * @param totalCount the number of matching documents on all pages
 */
public record SearchResult(long totalCount, List<Hit> hits) {

    public static final SearchResult EMPTY = new SearchResult(0, List.of());

    /** A matching document. */
    public record Hit(String path, List<@Nullable String> columnValues, float score, List<Fragment> snippet) {}

    /** A run of a snippet's text, which is {@code marked} if it matches the query. */
    public record Fragment(String text, boolean marked) {}
}
