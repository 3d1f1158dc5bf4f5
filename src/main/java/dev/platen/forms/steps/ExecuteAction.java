package dev.platen.forms.steps;

import dev.platen.database.DatabaseVendor;
import dev.platen.forms.input.FormValues;
import dev.platen.records.TableDefinition;
import dev.platen.sources.sql.SqlStatement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * {@code <execute>}: runs a DML statement that the site defines.
 *
 * @param keyTable the table for which a new key is allocated and stored in the variable {@code keyName}
 */
record ExecuteAction(
        SqlStatement sql,
        ExpectedRowCount expectedRows,
        @Nullable TableDefinition keyTable,
        String keyName,
        StepErrorMapping errorMapping)
        implements StepAction {

    @Override
    public void perform(StepContext context, List<FormValues> items) {
        BatchingTransaction transaction = context.transaction();
        DatabaseVendor vendor = transaction.getVendor();
        transaction.begin();
        for (FormValues item : items) {
            if (keyTable != null) {
                item.put(keyName, context.ids().next(keyTable.name()));
            }
            try {
                if (!expectedRows.allows(
                        transaction.update(sql.getJdbcSql(vendor, item::get), sql.getArguments(vendor, item::get)))) {
                    throw errorMapping.createException(item, "refused", HttpStatus.UNPROCESSABLE_CONTENT);
                }
            } catch (FormSqlException failure) {
                String builtInName = failure.getKind() == FormSqlException.Kind.DUPLICATE ? "taken" : "refused";
                throw failure.isViolation()
                        ? errorMapping.createException(item, builtInName, HttpStatus.UNPROCESSABLE_CONTENT)
                        : failure;
            }
        }
    }

    @Override
    public boolean writes() {
        return true;
    }
}
