package dev.platen.sources.sql;

import static dev.platen.sources.sql.SqlToken.getToken;

import dev.platen.database.DatabaseVendor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the operators, quotes, escapes and comments that H2 and MySQL read differently. */
final class LexicalDifferences {

    /** MySQL keeps the backslash of the two LIKE escapes, as H2 does. */
    private static final Pattern ESCAPE_SEQUENCE = Pattern.compile("\\\\(?![%_])");

    private LexicalDifferences() {}

    static List<DialectDifference> findDifferences(String sql) {
        List<SqlToken> h2Tokens = SqlToken.tokenize(sql, DatabaseVendor.H2);
        List<SqlToken> mysqlTokens = SqlToken.tokenize(sql, DatabaseVendor.MYSQL);
        List<DialectDifference> differences = new ArrayList<>();
        for (int index = 0; index < Math.max(h2Tokens.size(), mysqlTokens.size()); index++) {
            SqlToken token = getToken(h2Tokens, index);
            SqlToken mysqlToken = getToken(mysqlTokens, index);
            int previousCount = differences.size();
            if (token.text().startsWith("'")
                    && ESCAPE_SEQUENCE.matcher(token.text()).find()) {
                differences.add(new DialectDifference(
                        token.start(),
                        "the backslash in " + token.text() + " is a character on H2 and an escape on MySQL"));
            } else if (token.text().startsWith("\"")
                    && !getToken(h2Tokens, index - 1).isOneOf("AS")) {
                differences.add(new DialectDifference(
                        token.start(),
                        token.text() + " is an identifier on H2 and a string on MySQL; use `identifier` or 'string'"));
            } else if (token.isOneOf("|") && sql.startsWith("||", token.start())) {
                differences.add(new DialectDifference(
                        token.start(), "|| is concatenation on H2 and OR on MySQL; use CONCAT(a, b) or OR"));
            }
            if (!token.equals(mysqlToken)) {
                if (differences.size() == previousCount) {
                    int offset = token.start() < 0 || mysqlToken.start() < 0
                            ? Math.max(token.start(), mysqlToken.start())
                            : Math.min(token.start(), mysqlToken.start());
                    differences.add(new DialectDifference(
                            offset,
                            "only one of H2 and MySQL reads a comment or a string at \"%s\"; use /* */ or '...'"
                                    .formatted(sql.substring(offset)
                                            .lines()
                                            .findFirst()
                                            .orElseThrow())));
                }
                // The token sequences no longer correspond.
                break;
            }
        }
        return differences;
    }
}
