package dev.platen.sources.loader;

import dev.platen.site.PageRequest;
import dev.platen.sources.sql.SqlParameterResolver;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cache key of one value of a source.
 *
 * @param values the values of the source's parameters, without the absent ones
 * @param paging null for all rows
 */
public record SourceKey(
        Map<String, Object> values, @Nullable Paging paging) {

    public static final SourceKey NONE = new SourceKey(Map.of(), null);

    /** One page of rows. {@code page} is 1-based. */
    public record Paging(int page, int size) {

        long getOffset() {
            return (page - 1L) * size;
        }
    }

    public static SourceKey of(List<String> names, PageRequest request, @Nullable Paging paging) {
        if (names.isEmpty() && paging == null) {
            return NONE;
        }
        Map<String, Object> values = new HashMap<>();
        for (String name : names) {
            Object value = SqlParameterResolver.resolveValue(name, request);
            if (value != null) {
                values.put(name, value);
            }
        }
        return new SourceKey(values, paging);
    }

    /** Whether clients can create unboundedly many such keys. The language and the first page are bounded. */
    boolean isClientControlled() {
        return values.size() > (values.containsKey("lang") ? 1 : 0) || (paging != null && paging.page() > 1);
    }

    /** Returns the value of {@code name} as a string; empty if it is absent. */
    public String getText(String name) {
        Object value = values.getOrDefault(name, "");
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
}
