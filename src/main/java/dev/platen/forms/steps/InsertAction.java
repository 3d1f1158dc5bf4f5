package dev.platen.forms.steps;

import dev.platen.forms.input.FormValues;
import dev.platen.records.ColumnDefinition;
import dev.platen.records.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code <insert>}: a row for each item, in one batch. */
final class InsertAction implements StepAction {

    private final TableDefinition table;
    private final String keyName;
    private final @Nullable ColumnAssignment explicitKey;
    private final List<ColumnAssignment> columns;
    private final String sql;

    InsertAction(TableDefinition table, List<ColumnAssignment> assignments, String keyName) {
        this.table = table;
        this.keyName = keyName;
        this.explicitKey =
                assignments.stream().filter(InsertAction::isKey).findFirst().orElse(null);
        this.columns =
                assignments.stream().filter(assignment -> !isKey(assignment)).toList();
        this.sql = columns.stream()
                        .map(column -> ", " + column.getQuotedName())
                        .collect(Collectors.joining(
                                "",
                                "INSERT INTO " + TableDefinition.quoteIdentifier(table.name()) + " (id",
                                ") VALUES "))
                + "(?" + ", ?".repeat(columns.size()) + ")";
    }

    private static boolean isKey(ColumnAssignment assignment) {
        return assignment.column().name().equals(ColumnDefinition.ID);
    }

    @Override
    public void perform(StepContext context, List<FormValues> items) {
        if (context.rowByRow()) {
            items.forEach(item -> insertRow(buildRow(item, context), item, context.transaction()));
        } else {
            context.transaction()
                    .executeBatch(
                            sql,
                            items.stream().map(item -> buildRow(item, context)).toList());
        }
    }

    private List<@Nullable Object> buildRow(FormValues item, StepContext context) {
        Object key =
                explicitKey == null ? Long.valueOf(context.ids().next(table.name())) : explicitKey.getStoredValue(item);
        item.put(keyName, key);
        List<@Nullable Object> row = new ArrayList<>(columns.size() + 1);
        row.add(key);
        for (ColumnAssignment column : columns) {
            Object value = column.getStoredValue(item);
            row.add(value == null ? column.column().defaultValue() : value);
        }
        return row;
    }

    private void insertRow(List<@Nullable Object> row, FormValues item, BatchingTransaction transaction) {
        try {
            transaction.update(sql, row);
        } catch (FormSqlException failure) {
            throw new ConstraintViolationResolver(transaction, table, columns, item).translateFailure(failure, null);
        }
    }

    @Override
    public boolean writes() {
        return true;
    }
}
