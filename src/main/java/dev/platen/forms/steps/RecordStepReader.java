package dev.platen.forms.steps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.forms.input.VariableScope;
import dev.platen.records.ColumnDefinition;
import dev.platen.records.TableDefinition;
import dev.platen.site.definition.DefinitionElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads one {@code <insert>}, {@code <update>} or {@code <delete>}. */
record RecordStepReader(DefinitionElement step, TableDefinition table, VariableScope scope) {

    StepAction readInsert() {
        List<ColumnAssignment> assignments = readAssignments(Set.of());
        Set<String> names = getColumnNames(assignments);
        for (ColumnDefinition column : table.columns().values()) {
            if (names.contains(column.name()) || isBuiltIn(column)) {
                continue;
            }
            if (column.needsValue()) {
                step.report("\"%s\" is required by records/%s.xml; add a <field> of that name, or a <set>"
                        .formatted(column.name(), table.name()));
            } else if (column.defaultValue() != null) {
                // The record's default may be newer than the table's.
                assignments.add(new ColumnAssignment(column, null, column.defaultValue()));
            }
        }
        String key = requireNonNullElse(step.getAttribute("as"), table.name() + "_id");
        scope.defineValue(key, step);
        return new InsertAction(table, List.copyOf(assignments), key);
    }

    StepAction readUpdate(StepErrorMapping errorMapping) {
        WhereClause where = readWhereClause();
        List<ColumnAssignment> assignments = readAssignments(getColumnNames(where.conditions()));
        if (getColumnNames(assignments).contains(ColumnDefinition.ID)) {
            step.report("a row's id cannot be updated");
        }
        boolean versioned = readVersionCheck();
        boolean takesInput = assignments.stream()
                .anyMatch(assignment -> assignment.from() != null && scope.findField(assignment.from()) != null);
        if (takesInput && !versioned && !step.getBoolean("overwrite", false)) {
            step.report("this could silently overwrite another user's change; add <field name=\"version\"/> and submit"
                    + " the row's version in it, or set overwrite=\"true\"");
        }
        return new UpdateOrDeleteAction(
                table, List.copyOf(assignments), where, versioned, readExpectedRows(), errorMapping);
    }

    StepAction readDelete(StepErrorMapping errorMapping) {
        return new UpdateOrDeleteAction(
                table, null, readWhereClause(), readVersionCheck(), readExpectedRows(), errorMapping);
    }

    /** Reads each {@code <set>}, and binds each other column to the field of the same name in the step's scope. */
    private List<ColumnAssignment> readAssignments(Set<String> excludedColumns) {
        List<ColumnAssignment> assignments = new ArrayList<>(ColumnAssignment.read(step, "set", table, scope));
        Set<String> explicitColumns = getColumnNames(assignments);
        if (explicitColumns.contains(ColumnDefinition.VERSION)) {
            step.report("Platen sets a row's version itself");
        }
        for (ColumnDefinition column : table.columns().values()) {
            String name = column.name();
            if (explicitColumns.contains(name) || excludedColumns.contains(name) || isBuiltIn(column)) {
                continue;
            }
            if (scope.declaresField(name)) {
                scope.referenceSingleValue(name, step);
                assignments.add(ColumnAssignment.fromValue(name, column, column.needsValue(), step, scope));
            } else {
                scope.addUnwrittenColumn(name);
            }
        }
        return assignments;
    }

    private WhereClause readWhereClause() {
        if (step.getChildren("where").isEmpty()) {
            step.report("<" + step.getName() + "> needs a <where>, such as <where name=\"id\" from=\"id\"/>");
        }
        return new WhereClause(List.copyOf(ColumnAssignment.read(step, "where", table, scope)));
    }

    /** Returns whether the step uses optimistic locking, which applies only to a single row. */
    private boolean readVersionCheck() {
        if (!scope.declaresField(ColumnDefinition.VERSION)
                || step.getBoolean("overwrite", false)
                || readExpectedRows() != ExpectedRowCount.ONE) {
            return false;
        }
        scope.referenceSingleValue(ColumnDefinition.VERSION, step);
        ColumnAssignment.fromValue(
                ColumnDefinition.VERSION,
                requireNonNull(table.columns().get(ColumnDefinition.VERSION)),
                true,
                step,
                scope);
        return true;
    }

    private ExpectedRowCount readExpectedRows() {
        return requireNonNullElse(step.getEnum("rows", ExpectedRowCount.class), ExpectedRowCount.ONE);
    }

    private static boolean isBuiltIn(ColumnDefinition column) {
        return column.name().equals(ColumnDefinition.ID) || column.name().equals(ColumnDefinition.VERSION);
    }

    private static Set<String> getColumnNames(List<ColumnAssignment> assignments) {
        return assignments.stream()
                .map(assignment -> assignment.column().name())
                .collect(Collectors.toSet());
    }
}
