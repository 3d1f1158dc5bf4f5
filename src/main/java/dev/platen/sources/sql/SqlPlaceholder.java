package dev.platen.sources.sql;

import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One {@code ?} of a statement.
 *
 * @param offset its index in the JDBC text
 */
record SqlPlaceholder(String name, int offset, Usage usage) {

    enum Usage {
        /** {@code IN (:name)}. */
        IN_LIST,
        /** {@code :name IS NULL} or {@code :name IS NOT NULL}. */
        NULL_TEST,
        SINGLE_VALUE
    }

    private static final Pattern IN_LIST = Pattern.compile("(?i)(?<=\\bIN\\s{0,80}\\(\\s{0,80})\\?\\s*\\)");
    private static final Pattern NULL_TEST = Pattern.compile("(?i)\\?\\s+IS\\s+(NOT\\s+)?NULL\\b");

    /** SQL has no empty list, and {@code NOT IN (NULL)} would match no row instead of every row. */
    private static final String EMPTY_LIST = "SELECT NULL FROM DUAL WHERE 1 = 0";

    static SqlPlaceholder of(String name, int offset, String jdbc) {
        Predicate<Pattern> matchesAtOffset = pattern -> pattern.matcher(jdbc)
                .region(offset, jdbc.length())
                .useTransparentBounds(true)
                .lookingAt();
        if (matchesAtOffset.test(IN_LIST)) {
            return new SqlPlaceholder(name, offset, Usage.IN_LIST);
        }
        return new SqlPlaceholder(name, offset, matchesAtOffset.test(NULL_TEST) ? Usage.NULL_TEST : Usage.SINGLE_VALUE);
    }

    /** Returns the SQL that replaces this placeholder for {@code value}. */
    String expand(@Nullable Object value) {
        if (usage == Usage.IN_LIST && value instanceof List<?> list) {
            return list.isEmpty() ? EMPTY_LIST : String.join(", ", Collections.nCopies(list.size(), "?"));
        }
        return "?";
    }

    /** Returns the arguments for the SQL that {@link #expand} returns. */
    List<?> getArguments(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return usage == Usage.IN_LIST ? list : Collections.singletonList(list.isEmpty() ? null : list.get(0));
        }
        return Collections.singletonList(value);
    }
}
