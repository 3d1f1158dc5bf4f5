package dev.platen.forms.steps;

import dev.platen.forms.input.FormValues;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Selects the rows of an update or delete. A null variable matches no row, so an anonymous user owns none. */
record WhereClause(List<ColumnAssignment> conditions) {

    String toSql() {
        return conditions.stream()
                .map(condition -> condition.getQuotedName() + (isNullCheck(condition) ? " IS NULL" : " = ?"))
                .collect(Collectors.joining(" AND "));
    }

    List<@Nullable Object> getArguments(FormValues item) {
        List<@Nullable Object> arguments = new ArrayList<>();
        conditions.stream()
                .filter(condition -> !isNullCheck(condition))
                .forEach(condition -> arguments.add(condition.getComparisonValue(item)));
        return arguments;
    }

    private static boolean isNullCheck(ColumnAssignment condition) {
        return condition.from() == null && condition.constant() == null;
    }
}
