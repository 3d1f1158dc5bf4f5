package dev.platen.forms.steps;

import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValues;
import dev.platen.records.ColumnDefinition;
import dev.platen.records.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * {@code <update>} and {@code <delete>}.
 *
 * @param assignments null for a delete
 * @param versioned whether the row must still have the submitted version (optimistic locking)
 */
record UpdateOrDeleteAction(
        TableDefinition table,
        @Nullable List<ColumnAssignment> assignments,
        WhereClause where,
        boolean versioned,
        ExpectedRowCount expectedRows,
        StepErrorMapping errorMapping)
        implements StepAction {

    @Override
    public void perform(StepContext context, List<FormValues> items) {
        BatchingTransaction transaction = context.transaction();
        transaction.begin();
        for (FormValues item : items) {
            long rowCount = omitUnchangedFiles(item).executeStatement(item, transaction);
            if (rowCount == 0
                    && versioned
                    && ConstraintViolationResolver.rowExists(
                            transaction, table.name(), where.toSql(), where.getArguments(item))) {
                throw new FormRejectedException(HttpStatus.CONFLICT, FieldError.ofBuiltIn(item.getPath(), "changed"));
            }
            if (!expectedRows.allows(rowCount)) {
                throw errorMapping.createException(item, "gone", HttpStatus.NOT_FOUND);
            }
        }
    }

    private UpdateOrDeleteAction omitUnchangedFiles(FormValues item) {
        List<ColumnAssignment> remaining = assignments == null
                ? null
                : assignments.stream()
                        .filter(column -> !column.isOmittedFile(item))
                        .toList();
        return new UpdateOrDeleteAction(table, remaining, where, versioned, expectedRows, errorMapping);
    }

    private String buildStatementPrefix() {
        String name = TableDefinition.quoteIdentifier(table.name());
        return assignments == null
                ? "DELETE FROM " + name
                : assignments.stream()
                        .map(column -> column.getQuotedName() + " = ?, ")
                        .collect(Collectors.joining("", "UPDATE " + name + " SET ", "version = version + 1"));
    }

    private long executeStatement(FormValues item, BatchingTransaction transaction) {
        String sql = buildStatementPrefix() + " WHERE " + where.toSql() + (versioned ? " AND version = ?" : "");
        List<@Nullable Object> arguments = new ArrayList<>();
        if (assignments != null) {
            assignments.forEach(column -> arguments.add(column.getStoredValue(item)));
        }
        arguments.addAll(where.getArguments(item));
        if (versioned) {
            arguments.add(item.get(ColumnDefinition.VERSION));
        }
        try {
            return transaction.update(sql, arguments);
        } catch (FormSqlException failure) {
            if (assignments != null) {
                throw new ConstraintViolationResolver(transaction, table, assignments, item)
                        .translateFailure(failure, where);
            }
            throw failure.isViolation()
                    ? new FormRejectedException(HttpStatus.CONFLICT, FieldError.ofBuiltIn(item.getPath(), "in-use"))
                    : failure;
        }
    }

    @Override
    public boolean writes() {
        return true;
    }
}
