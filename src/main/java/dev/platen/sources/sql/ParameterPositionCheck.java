package dev.platen.sources.sql;

import static dev.platen.sources.sql.SqlToken.getToken;

import dev.platen.database.DatabaseVendor;
import java.util.List;

/** Rejects a parameter in the position of a name or a keyword. A parameter is bound as a value, and is never SQL. */
final class ParameterPositionCheck {

    private static final String[] CLAUSE_KEYWORDS = {
        "SELECT", "DELETE", "FROM", "WHERE", "HAVING", "BY", "LIMIT", "OFFSET", "FETCH", "SET", "VALUES", "ON", "ROWS",
        "RANGE"
    };

    private ParameterPositionCheck() {}

    /** Throws {@link IllegalArgumentException} with a message that continues "the SQL". */
    static void checkPositions(String sql, DatabaseVendor vendor) {
        List<SqlToken> tokens = SqlToken.tokenize(sql, vendor);
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).kind() == SqlToken.Kind.PARAMETER) {
                checkPosition(tokens, index);
            }
        }
    }

    private static void checkPosition(List<SqlToken> tokens, int index) {
        String name = tokens.get(index).text();
        SqlToken previous = getToken(tokens, index - 1);
        SqlToken next = getToken(tokens, index + 1);
        int clauseIndex = findClause(tokens, index);
        if (getToken(tokens, clauseIndex).isOneOf("BY") && endsListItem(next)) {
            String clause = getToken(tokens, clauseIndex - 1).text() + " BY";
            if (previous.isOneOf("BY", ",")) {
                throw createError(
                        name,
                        "a column of " + clause,
                        "Select the column with " + clause + " CASE WHEN " + name
                                + " = 'title' THEN title END, CASE WHEN " + name + " = 'date' THEN created END");
            }
            if (isOperandEnd(previous)) {
                throw createError(
                        name,
                        "the direction of " + clause,
                        "Select the direction with " + clause + " CASE WHEN " + name
                                + " = 'desc' THEN title END DESC, title");
            }
        }
        if (previous.isOneOf("JOIN", "INTO", "UPDATE", "AS", ".")
                || next.isOneOf(".")
                || (previous.isOneOf("FROM") && isTableClause(tokens, index - 1))) {
            throw createError(
                    name, "a table or column name", "Write the name in the SQL, with one statement for each name");
        }
    }

    private static boolean endsListItem(SqlToken token) {
        return token.isOneOf("", ",", ")", ";", "ASC", "DESC", "NULLS", "LIMIT", "OFFSET", "FETCH", "HAVING", "ORDER")
                || token.kind() == SqlToken.Kind.PARAMETER;
    }

    /** Whether {@code token} completes an expression, as opposed to an operator that expects one. */
    private static boolean isOperandEnd(SqlToken token) {
        return token.isOneOf(")")
                || (token.isIdentifier()
                        && !token.isOneOf(
                                "AND", "OR", "XOR", "NOT", "LIKE", "ILIKE", "RLIKE", "REGEXP", "ESCAPE", "DIV", "MOD",
                                "BINARY", "ZONE", "OF"));
    }

    /** {@code FROM} also occurs in {@code IS DISTINCT FROM} and in functions such as {@code EXTRACT}. */
    private static boolean isTableClause(List<SqlToken> tokens, int fromIndex) {
        return !getToken(tokens, fromIndex - 1).isOneOf("DISTINCT")
                && getToken(tokens, findClause(tokens, fromIndex)).isOneOf("SELECT", "DELETE");
    }

    /** Returns the index of the last clause keyword before {@code index} within the same parentheses, or -1. */
    private static int findClause(List<SqlToken> tokens, int index) {
        int depth = 0;
        for (int candidate = index - 1; candidate >= 0 && depth >= 0; candidate--) {
            SqlToken token = tokens.get(candidate);
            if (token.isOneOf("(", ")")) {
                depth += token.isOneOf(")") ? 1 : -1;
            } else if (depth == 0 && token.isOneOf(CLAUSE_KEYWORDS)) {
                return candidate;
            }
        }
        return -1;
    }

    private static IllegalArgumentException createError(String name, String role, String solution) {
        return new IllegalArgumentException(
                "uses " + name + " as " + role + ", but a parameter is always a value. " + solution);
    }
}
