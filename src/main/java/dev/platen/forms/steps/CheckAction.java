package dev.platen.forms.steps;

import dev.platen.database.DatabaseVendor;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValues;
import dev.platen.sources.sql.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code <check>}, and {@code <refuse>}, which is a check that has no query and always fails.
 *
 * @param into the columns of the first row that become variables
 */
record CheckAction(
        @Nullable SqlStatement sql,
        ExpectedRowCount expectedRows,
        List<String> into,
        StepErrorMapping errorMapping,
        Diagnostic location)
        implements StepAction {

    /** The maximum number of rows for which a {@code rows="none"} check reports an error. */
    private static final int MAX_ROWS = 500;

    @Override
    public void perform(StepContext context, List<FormValues> items) {
        List<FieldError> errors = new ArrayList<>();
        for (FormValues item : items) {
            if (sql == null) {
                errors.add(errorMapping.createFieldError(item, "refused", Map.of()));
            } else if (errors.size() < MAX_ROWS) {
                errors.addAll(executeQuery(sql, item, context.transaction()));
            }
        }
        if (!errors.isEmpty()) {
            throw errorMapping.createException(errors.stream().distinct().toList());
        }
    }

    private List<FieldError> executeQuery(SqlStatement query, FormValues item, BatchingTransaction transaction) {
        DatabaseVendor vendor = transaction.getVendor();
        List<Map<String, @Nullable Object>> rows = transaction.query(
                query.getJdbcSql(vendor, item::get),
                query.getArguments(vendor, item::get),
                expectedRows == ExpectedRowCount.NONE ? MAX_ROWS : 2);
        if (expectedRows.allows(rows.size())) {
            into.forEach(name -> item.put(name, rows.isEmpty() ? null : getColumnValue(name, rows.get(0))));
            return List.of();
        }
        String builtInName = errorMapping.field() == null ? "refused" : "invalid";
        return expectedRows == ExpectedRowCount.NONE
                ? rows.stream()
                        .map(row -> errorMapping.createFieldError(item, builtInName, row))
                        .toList()
                : List.of(errorMapping.createFieldError(item, builtInName, Map.of()));
    }

    private @Nullable Object getColumnValue(String name, Map<String, @Nullable Object> row) {
        if (!row.containsKey(name)) {
            throw new DiagnosticException(location.withMessage(
                    "the query has no column \"" + name + "\"" + NameSuggester.suggest(name, row.keySet())));
        }
        return row.get(name);
    }

    @Override
    public boolean allowsFurtherChecks() {
        return errorMapping.field() != null && into.isEmpty();
    }
}
