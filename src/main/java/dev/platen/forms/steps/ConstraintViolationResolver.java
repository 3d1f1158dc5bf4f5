package dev.platen.forms.steps;

import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValues;
import dev.platen.records.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Finds the field that violated a constraint by querying the table, because error messages are vendor-specific. */
final class ConstraintViolationResolver {

    private final BatchingTransaction transaction;
    private final TableDefinition table;
    private final List<ColumnAssignment> assignments;
    private final FormValues item;

    ConstraintViolationResolver(
            BatchingTransaction transaction,
            TableDefinition table,
            List<ColumnAssignment> assignments,
            FormValues item) {
        this.transaction = transaction;
        this.table = table;
        this.assignments = assignments;
        this.item = item;
    }

    /**
     * Translates the failure of a write into the exception to throw.
     *
     * @param updatedRow selects the row being updated, which is excluded from the search for duplicates
     */
    RuntimeException translateFailure(FormSqlException failure, @Nullable WhereClause updatedRow) {
        if (!failure.isViolation()) {
            return failure;
        }
        FieldError error = switch (failure.getKind()) {
            case DUPLICATE -> FieldError.ofBuiltIn(findDuplicateInput(updatedRow), "taken");
            case REFERENCE -> FieldError.ofBuiltIn(findDanglingReference(), "gone");
            default -> FieldError.ofBuiltIn(item.getPath(), "invalid");
        };
        return new FormRejectedException(HttpStatus.UNPROCESSABLE_CONTENT, error);
    }

    private String findDuplicateInput(@Nullable WhereClause updatedRow) {
        String candidate = "";
        for (TableDefinition.Index index : table.indexes()) {
            List<ColumnAssignment> parts = assignments.stream()
                    .filter(assignment ->
                            index.columns().contains(assignment.column().name()))
                    .toList();
            if (!index.unique() || parts.isEmpty()) {
                continue;
            }
            String inputName = parts.stream()
                    .map(part -> part.getInputName(item))
                    .filter(path -> !path.isEmpty())
                    .findFirst()
                    .orElse(item.getPath());
            if (parts.size() < index.columns().size()) {
                candidate = inputName;
            } else if (existsOtherRow(parts, updatedRow)) {
                return inputName;
            } else if (candidate.isEmpty()) {
                // The conflicting row may not be visible in this transaction's snapshot.
                candidate = inputName;
            }
        }
        return candidate;
    }

    private boolean existsOtherRow(List<ColumnAssignment> parts, @Nullable WhereClause updatedRow) {
        List<@Nullable Object> arguments = new ArrayList<>();
        parts.forEach(part -> arguments.add(part.getStoredValue(item)));
        String condition =
                parts.stream().map(part -> part.getQuotedName() + " = ?").collect(Collectors.joining(" AND "));
        if (updatedRow != null) {
            condition += " AND (" + updatedRow.toSql() + ") IS NOT TRUE";
            arguments.addAll(updatedRow.getArguments(item));
        }
        return rowExists(transaction, table.name(), condition, arguments);
    }

    private String findDanglingReference() {
        for (ColumnAssignment assignment : assignments) {
            String target = assignment.column().references();
            Object key = assignment.getStoredValue(item);
            if (target != null && key != null && !rowExists(transaction, target, "id = ?", List.of(key))) {
                return assignment.getInputName(item);
            }
        }
        return item.getPath();
    }

    static boolean rowExists(
            BatchingTransaction transaction, String table, String condition, List<@Nullable Object> arguments) {
        return !transaction
                .query(
                        "SELECT 1 FROM " + TableDefinition.quoteIdentifier(table) + " WHERE " + condition + " LIMIT 1",
                        arguments,
                        1)
                .isEmpty();
    }
}
