package dev.platen.sources.sql;

import static dev.platen.sources.sql.SqlToken.getToken;

import dev.platen.database.DatabaseVendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the divisions of two integers, which H2 truncates and MySQL does not. H2 infers the operands' types: its
 * {@code BITNOT} rejects a fractional argument at compile time, so a statement with the division wrapped in that
 * function compiles only if the quotient is an integer. No statement is executed.
 */
final class IntegerDivisions {

    /** The keywords that can precede a parenthesized operand without being a function name. */
    private static final String[] KEYWORDS =
            "SELECT DISTINCT ALL WHERE HAVING ON BY AND OR NOT CASE WHEN THEN ELSE BETWEEN LIKE INTERVAL LIMIT OFFSET"
                    .split(" ", -1);

    private final String sql;
    private final List<SqlToken> tokens;

    IntegerDivisions(String sql) {
        this.sql = sql;
        this.tokens = SqlToken.tokenize(sql, DatabaseVendor.H2);
    }

    List<DialectDifference> findDifferences(Connection h2) {
        List<DialectDifference> differences = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).isOneOf("/")) {
                int first = findDividendStart(index - 1);
                int last = findOperandEnd(index + 1);
                if (first >= 0 && last < tokens.size() && isIntegerExpression(first, last, h2)) {
                    int start = tokens.get(first).start();
                    differences.add(new DialectDifference(
                            start,
                            sql.substring(start, tokens.get(last).getEnd())
                                    + " divides integers, which H2 truncates and MySQL does not; multiply the"
                                    + " dividend by 1.0, and ROUND or FLOOR the quotient"));
                }
            }
        }
        return differences;
    }

    /** The dividend is the whole chain of multiplicative operators that ends at {@code last}. */
    private int findDividendStart(int last) {
        int first = findOperandStart(last);
        int operator = matchesToken(first - 1, "-", "+") ? first - 2 : first - 1;
        return matchesToken(operator, "*", "/", "%") ? findDividendStart(operator - 1) : first;
    }

    private int findOperandStart(int last) {
        int first = matchesToken(last, ")", "END") ? findMatchingDelimiter(last, -1) : last;
        if (matchesToken(first, "(")
                && getToken(tokens, first - 1).isIdentifier()
                && !matchesToken(first - 1, KEYWORDS)) {
            first--;
        }
        if (matchesToken(first, "OVER")) {
            return findOperandStart(first - 1);
        }
        return matchesToken(first - 1, ".", "::", "OVER") ? findOperandStart(first - 2) : first;
    }

    private int findOperandEnd(int first) {
        if (matchesToken(first, "-", "+")) {
            return findOperandEnd(first + 1);
        }
        int last =
                getToken(tokens, first).isIdentifier() && !matchesToken(first, "CASE") && matchesToken(first + 1, "(")
                        ? first + 1
                        : first;
        if (matchesToken(last, "(", "CASE")) {
            last = findMatchingDelimiter(last, 1);
        }
        return matchesToken(last + 1, ".", "::", "OVER") ? findOperandEnd(last + 2) : last;
    }

    /** Returns an index that is out of bounds if the delimiters are unbalanced. */
    private int findMatchingDelimiter(int from, int direction) {
        int depth = 0;
        int index = from;
        for (; index >= 0 && index < tokens.size(); index += direction) {
            depth += matchesToken(index, "(", "CASE") ? 1 : matchesToken(index, ")", "END") ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        return index;
    }

    private boolean isIntegerExpression(int first, int last, Connection h2) {
        try {
            h2.prepareStatement(buildProbe(first, last)).close();
            return true;
        } catch (SQLException rejected) {
            return false;
        }
    }

    /**
     * H2 infers no types when it compiles {@code CREATE TABLE}, {@code ALTER TABLE} or {@code ON DUPLICATE KEY UPDATE},
     * so the probe for these is a query.
     */
    private String buildProbe(int first, int last) {
        int start = first;
        while (start > 0 && !matchesToken(start - 1, ";")) {
            start--;
        }
        int end = last + 1;
        while (end < tokens.size() && !matchesToken(end, ";")) {
            end++;
        }
        String call = " BITNOT(" + formatTokens(first, last + 1) + ")";
        boolean definesTable = matchesToken(start, "CREATE", "ALTER") && matchesToken(start + 1, "TABLE");
        int queryStart = definesTable ? findSequence("AS", "SELECT", start, first) + 1 : start;
        if ((definesTable && queryStart > first) || findSequence("DUPLICATE", "KEY", start, first) < first) {
            int nameIndex = start + 1;
            while (matchesToken(nameIndex, "TABLE", "IF", "NOT", "EXISTS", "IGNORE", "INTO")) {
                nameIndex++;
            }
            return "SELECT" + call + " FROM " + getToken(tokens, nameIndex).text();
        }
        return formatTokens(queryStart, first) + call + formatTokens(last + 1, end);
    }

    /** The index from {@code start} at which the two keywords follow each other, or {@code end} if there is none. */
    private int findSequence(String keyword, String nextKeyword, int start, int end) {
        int index = start;
        while (index < end && !(matchesToken(index, keyword) && matchesToken(index + 1, nextKeyword))) {
            index++;
        }
        return index;
    }

    /** The text of the tokens from {@code start} to before {@code end}, with a placeholder for each parameter. */
    private String formatTokens(int start, int end) {
        StringBuilder text = new StringBuilder();
        for (int index = start; index < end; index++) {
            SqlToken token = tokens.get(index);
            text.append(getToken(tokens, index - 1).getEnd() < token.start() ? " " : "")
                    .append(token.kind() == SqlToken.Kind.PARAMETER ? "?" : token.text());
        }
        return text.toString();
    }

    private boolean matchesToken(int index, String... candidates) {
        return getToken(tokens, index).isOneOf(candidates);
    }
}
