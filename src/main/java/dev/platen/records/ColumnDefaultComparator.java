package dev.platen.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.jdbc.JdbcConnection;
import org.jspecify.annotations.Nullable;

/**
 * Compares a column's default in the JDBC metadata with a field's. H2 reports an SQL expression that it can evaluate.
 * MySQL reports the value as text, or an escaped string literal for a TEXT column.
 */
final class ColumnDefaultComparator {

    private static final Pattern H2_CONSTANT =
            Pattern.compile("(?s)(U&|DATE |TIMESTAMP )?'([^']|'')*+'|-?[\\d.]+|TRUE|FALSE");

    /** An ambiguous default counts as computed and is not changed. A TEXT constant starts with a charset introducer. */
    private static final Pattern MYSQL_COMPUTED = Pattern.compile("(?si)(?!_\\w+\\\\').*(current_|[(`]).*");

    private static final Pattern MYSQL_TEXT_LITERAL = Pattern.compile("(?s)_\\w+\\\\'(.*)\\\\'");
    private static final Pattern MYSQL_ESCAPE = Pattern.compile("(?s)\\\\(.)");

    private ColumnDefaultComparator() {}

    /** A computed default, such as the current time, matches a field that has no default. */
    static boolean differs(@Nullable String stored, @Nullable Object expected, Connection connection)
            throws SQLException {
        boolean h2 = connection.isWrapperFor(JdbcConnection.class);
        if (stored == null || (h2 && stored.equals("NULL"))) {
            return expected != null;
        }
        if (!h2) {
            return expected == null
                    ? !MYSQL_COMPUTED.matcher(stored).matches()
                    : !matchesMySqlDefault(stored, expected);
        }
        if (!H2_CONSTANT.matcher(stored).matches()) {
            return expected != null;
        }
        return expected == null || !evaluatesTo(stored, expected, connection);
    }

    private static boolean matchesMySqlDefault(String stored, Object expected) {
        if (expected instanceof String text) {
            Matcher literal = MYSQL_TEXT_LITERAL.matcher(stored);
            if (!literal.matches()) {
                // The data dictionary is utf8mb3, and has a question mark for each supplementary character.
                return stored.equals(text.replaceAll("[^\\x{0}-\\x{FFFF}]", "?"));
            }
            // The literal is escaped twice, and has one character for each of its UTF-8 bytes.
            byte[] bytes = unescapeLiteral(unescapeLiteral(literal.group(1))).getBytes(ISO_8859_1);
            return new String(bytes, UTF_8).equals(text);
        }
        if (expected instanceof LocalDate date) {
            return stored.matches(date + "( 00:00:00(\\.0+)?)?");
        }
        String number = expected instanceof Boolean flag ? (flag ? "1" : "0") : expected.toString();
        String digits = stored.replaceFirst("^b'([01])'$", "$1");
        return digits.matches("-?\\d+(\\.\\d+)?") && new BigDecimal(digits).compareTo(new BigDecimal(number)) == 0;
    }

    private static String unescapeLiteral(String text) {
        return MYSQL_ESCAPE.matcher(text).replaceAll(escape -> switch (escape.group(1)) {
            case "n" -> "\n";
            case "r" -> "\r";
            default -> Matcher.quoteReplacement(escape.group(1));
        });
    }

    private static boolean evaluatesTo(String constant, Object expected, Connection h2) throws SQLException {
        try (Statement statement = h2.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + constant)) {
            row.next();
            return expected instanceof BigDecimal number
                    ? number.compareTo(row.getBigDecimal(1)) == 0
                    : expected.equals(row.getObject(1, expected.getClass()));
        }
    }
}
