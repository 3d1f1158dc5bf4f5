package dev.platen.sources.sql;

import static dev.platen.sources.sql.SqlToken.getToken;

import dev.platen.database.DatabaseVendor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Finds the table names and aliases whose letter case H2 ignores and MySQL on Linux rejects. */
final class TableNameCase {

    private final Set<String> declaredNames = new TreeSet<>(Set.of("platen_accounts"));

    /** Records the names of the tables and views that {@code migration} creates or renames. */
    void addDeclarations(String migration) {
        List<SqlToken> tokens = SqlToken.tokenize(migration, DatabaseVendor.MYSQL);
        SqlToken command = getToken(tokens, 0);
        for (int index = 1; index < tokens.size(); index++) {
            SqlToken previous = tokens.get(index - 1);
            if (previous.isOneOf(";")) {
                command = tokens.get(index);
            }
            boolean created = command.isOneOf("CREATE") && previous.isOneOf("TABLE", "VIEW", "EXISTS");
            boolean renamed = previous.isOneOf("TO", "AS", "RENAME")
                    && (command.isOneOf("RENAME")
                            ? previous.isOneOf("TO")
                            : previous.isOneOf("RENAME")
                                    || getToken(tokens, index - 2).isOneOf("RENAME"));
            if ((created || renamed) && tokens.get(index).isIdentifier()) {
                declaredNames.add(tokens.get(index).getIdentifier());
            }
        }
    }

    List<DialectDifference> findDifferences(String sql) {
        List<SqlToken> tokens = SqlToken.tokenize(sql, DatabaseVendor.MYSQL);
        Set<String> tableNames = new TreeSet<>(declaredNames);
        Set<String> unqualifiedNames = new TreeSet<>();
        List<SqlToken> qualifiers = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            SqlToken token = tokens.get(index);
            if (!token.isIdentifier() || getToken(tokens, index - 1).isOneOf(".")) {
                continue;
            }
            if (getToken(tokens, index + 1).isOneOf(".")) {
                qualifiers.add(token);
            } else {
                unqualifiedNames.add(token.getIdentifier());
            }
            if (getToken(tokens, index + 1).isOneOf("AS")
                    && getToken(tokens, index + 2).isOneOf("(")) {
                tableNames.add(token.getIdentifier()); // A common table expression.
            }
        }
        List<DialectDifference> differences = new ArrayList<>();
        findTableReferences(tokens).forEach(token -> compareCase(token, tableNames, differences));
        qualifiers.forEach(token -> compareCase(token, unqualifiedNames, differences));
        return differences;
    }

    private static List<SqlToken> findTableReferences(List<SqlToken> tokens) {
        List<SqlToken> references = new ArrayList<>();
        Deque<String> outerClauses = new ArrayDeque<>();
        String clause = "";
        for (int index = 0; index < tokens.size(); index++) {
            SqlToken token = tokens.get(index);
            boolean precedesTable = token.isOneOf("JOIN", "INTO", "TABLE", "REFERENCES")
                    || (token.isOneOf("UPDATE") && !getToken(tokens, index - 1).isOneOf("KEY", "ON"))
                    || (token.isOneOf(",") && clause.equals("FROM"));
            if (token.isOneOf("(")) {
                outerClauses.push(clause);
                clause = "";
            } else if (token.isOneOf(")") && !outerClauses.isEmpty()) {
                clause = outerClauses.pop();
            } else if (token.isOneOf("FROM")) {
                // EXTRACT and TRIM have a FROM too.
                precedesTable = clause.equals("SELECT") || clause.equals("DELETE");
                clause = precedesTable ? "FROM" : clause;
            } else if (token.isOneOf(
                    "SELECT", "DELETE", "WHERE", "GROUP", "ORDER", "HAVING", "WINDOW", "UPDATE", ";")) {
                clause = token.text().toUpperCase(Locale.ROOT);
            }
            if (precedesTable && getToken(tokens, index + 1).isIdentifier()) {
                references.add(tokens.get(index + 1));
            }
        }
        return references;
    }

    private static void compareCase(SqlToken token, Set<String> validNames, List<DialectDifference> differences) {
        String name = token.getIdentifier();
        if (!validNames.contains(name)) {
            validNames.stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .ifPresent(expected -> differences.add(new DialectDifference(
                            token.start(),
                            "MySQL on Linux is case-sensitive in table names and aliases; write %s, not %s"
                                    .formatted(expected, name))));
        }
    }
}
