package dev.platen.sources.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.database.Database;
import dev.platen.database.DatabaseVendor;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.files.ApplicationSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.jdbc.UncategorizedSQLException;

/**
 * Reports the SQL that a site runs on both H2 and MySQL, and that has a different result on each. Commands add it; a
 * refresh does not, because such SQL is correct on the database that it was written for.
 *
 * @param replayedDatabase an H2 database with the site's migrations applied
 */
public record SqlPortabilityCheck(Supplier<Database> replayedDatabase, Consumer<Diagnostic> diagnostics)
        implements RefreshListener {

    @Override
    public void prepare(GenerationCandidate candidate) {
        DefinitionElement site = candidate.getSiteDefinition();
        if (site == null) {
            return;
        }
        Map<String, String> migrations =
                readMySqlMigrations(candidate.getGeneration().files().application());
        if (migrations.isEmpty()
                && !containsSql(site)
                && candidate.getTemplates().values().stream().noneMatch(SqlPortabilityCheck::containsSql)) {
            return;
        }
        TableNameCase tableNames = new TableNameCase();
        migrations.values().forEach(tableNames::addDeclarations);
        try (Connection h2 = replayedDatabase.get().getDataSource().getConnection()) {
            migrations.forEach((path, sql) -> checkMigration(path, sql, tableNames, h2));
            checkDescendants(site, tableNames, h2);
            candidate.getTemplates().values().forEach(template -> checkDescendants(template, tableNames, h2));
        } catch (SQLException e) {
            throw new UncategorizedSQLException("SQL portability check", null, e);
        }
    }

    private static boolean containsSql(DefinitionElement parent) {
        return !parent.getChildren("sql").isEmpty()
                || parent.getChildren().stream().anyMatch(SqlPortabilityCheck::containsSql);
    }

    private static Map<String, String> readMySqlMigrations(ApplicationSnapshot files) {
        Map<String, String> migrations = new TreeMap<>();
        for (String path : files.listPaths("migrations/")) {
            if (path.matches("(?i)migrations/(mysql/)?[^/]+\\.sql")) {
                try (InputStream input = files.open(path)) {
                    migrations.put(path, new String(input.readAllBytes(), UTF_8).replace('\uFEFF', ' '));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return migrations;
    }

    private void checkMigration(String path, String sql, TableNameCase tableNames, Connection h2) {
        if (path.toLowerCase(Locale.ROOT).startsWith("migrations/mysql/")) {
            return;
        }
        List<DialectDifference> differences = findSemanticDifferences(sql, h2);
        differences.addAll(tableNames.findDifferences(sql));
        for (DialectDifference difference : differences) {
            String prefix = sql.substring(0, difference.offset());
            diagnostics.accept(new Diagnostic(
                    path,
                    1 + (int) prefix.chars().filter(c -> c == '\n').count(),
                    prefix.length() - prefix.lastIndexOf('\n'),
                    formatMessage(difference) + ". To keep it, move the file to migrations/h2/ or migrations/mysql/"));
        }
    }

    private void checkDescendants(DefinitionElement parent, TableNameCase tableNames, Connection h2) {
        List<DefinitionElement> elements = parent.getChildren("sql");
        DefinitionElement mysqlElement = SqlStatement.selectElement(elements, DatabaseVendor.MYSQL);
        if (mysqlElement != null) {
            List<DialectDifference> differences = tableNames.findDifferences(mysqlElement.getText());
            boolean shared = mysqlElement.equals(SqlStatement.selectElement(elements, DatabaseVendor.H2));
            if (shared) {
                differences.addAll(findSemanticDifferences(mysqlElement.getText(), h2));
            }
            String advice = shared ? ". To keep it, give the <sql> vendor=\"h2\" or vendor=\"mysql\"" : "";
            differences.forEach(difference ->
                    diagnostics.accept(mysqlElement.createDiagnostic(formatMessage(difference) + advice)));
        }
        parent.getChildren().forEach(child -> checkDescendants(child, tableNames, h2));
    }

    private static List<DialectDifference> findSemanticDifferences(String sql, Connection h2) {
        List<DialectDifference> differences = new ArrayList<>(LexicalDifferences.findDifferences(sql));
        differences.addAll(new IntegerDivisions(sql).findDifferences(h2));
        return differences;
    }

    private static String formatMessage(DialectDifference difference) {
        return difference.message().replaceAll("\\s+", " ");
    }
}
