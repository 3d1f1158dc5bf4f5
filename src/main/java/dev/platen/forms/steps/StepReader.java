package dev.platen.forms.steps;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.AccountPolicy;
import dev.platen.database.DatabaseVendor;
import dev.platen.forms.input.VariableScope;
import dev.platen.records.RecordDefinitions;
import dev.platen.records.TableDefinition;
import dev.platen.site.Generation;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.MessageCatalog;
import dev.platen.sources.sql.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the steps of a site's forms. */
public final class StepReader {

    private final RecordDefinitions records;
    private final AccountPolicy accounts;
    private final MessageCatalog messages;
    private final DatabaseVendor vendor;
    private final boolean anyVendorAllowed;

    /** With {@code anyVendorAllowed}, SQL for another database than {@code vendor} is accepted. */
    public StepReader(Generation candidate, DatabaseVendor vendor, boolean anyVendorAllowed) {
        this.anyVendorAllowed = anyVendorAllowed;
        this.records = requireNonNull(candidate.getPart(RecordDefinitions.class));
        this.accounts = AccountPolicy.of(candidate);
        this.messages = candidate.messages();
        this.vendor = vendor;
    }

    /** Reads the steps in order, so that each can reference the variables of its predecessors. */
    public StepSequence read(DefinitionElement form, VariableScope rootScope) {
        List<StepSequence.Step> steps = new ArrayList<>();
        for (DefinitionElement step : form.getChildren()) {
            VariableScope scope = rootScope.resolveStepScope(step);
            var condition = StepCondition.of(step, scope);
            StepAction action = readAction(step, scope);
            if (action != null) {
                steps.add(
                        new StepSequence.Step(step.getAttribute("each"), condition, action, step.createDiagnostic("")));
            }
        }
        return new StepSequence(steps);
    }

    private @Nullable StepAction readAction(DefinitionElement step, VariableScope scope) {
        AccountStepReader account = new AccountStepReader(step, accounts, scope);
        StepErrorMapping errorMapping = step.getName().matches("field|repeat")
                ? new StepErrorMapping(null, null, null)
                : StepErrorMapping.read(step, scope, messages);
        return switch (step.getName()) {
            case "insert" -> readRecordAction(step, scope, RecordStepReader::readInsert);
            case "update" -> readRecordAction(step, scope, record -> record.readUpdate(errorMapping));
            case "delete" -> readRecordAction(step, scope, record -> record.readDelete(errorMapping));
            case "execute" -> readExecute(step, scope, errorMapping);
            case "check" -> readCheck(step, scope, errorMapping);
            case "refuse" ->
                new CheckAction(null, ExpectedRowCount.NONE, List.of(), errorMapping, step.createDiagnostic(""));
            case "sign-up" -> account.readPasswordAction(PasswordAction.Kind.SIGN_UP);
            case "sign-in" -> account.readPasswordAction(PasswordAction.Kind.SIGN_IN);
            case "change-password" -> account.readPasswordAction(PasswordAction.Kind.CHANGE_PASSWORD);
            case "sign-out" -> account.readSignOut();
            case "remember", "forget" -> account.readSetState();
            default -> null;
        };
    }

    private @Nullable StepAction readRecordAction(
            DefinitionElement step, VariableScope scope, Function<RecordStepReader, StepAction> reader) {
        TableDefinition table = records.findReferencedTable(step, "record");
        if (table == null) {
            scope.markFieldsUsed();
            return null;
        }
        return reader.apply(new RecordStepReader(step, table, scope));
    }

    private StepAction readExecute(DefinitionElement step, VariableScope scope, StepErrorMapping errorMapping) {
        TableDefinition keyTable = records.findReferencedTable(step, "key");
        String keyName = requireNonNullElse(step.getAttribute("as"), step.getAttribute("key") + "_id");
        if (step.getAttribute("key") != null) {
            scope.defineValue(keyName, step);
        }
        return new ExecuteAction(
                readSql(step, scope), readExpectedRows(step, ExpectedRowCount.ANY), keyTable, keyName, errorMapping);
    }

    private StepAction readCheck(DefinitionElement step, VariableScope scope, StepErrorMapping errorMapping) {
        SqlStatement sql = readSql(step, scope);
        List<String> into = step.getTokens("into");
        into.forEach(name -> scope.defineValue(name, step));
        return new CheckAction(
                sql, readExpectedRows(step, ExpectedRowCount.SOME), into, errorMapping, step.createDiagnostic(""));
    }

    private SqlStatement readSql(DefinitionElement step, VariableScope scope) {
        List<DefinitionElement> dialects = step.getChildren("sql");
        SqlStatement sql = SqlStatement.read(dialects, vendor);
        if (dialects.stream().map(dialect -> dialect.getAttribute("vendor")).noneMatch(this::matchesVendor)) {
            step.report("<" + step.getName() + "> needs an <sql> that runs on " + vendor.getId());
        }
        boolean isQuery = step.getName().equals("check");
        if (!(isQuery ? sql.isQuery() : sql.changesRows())) {
            step.report(
                    isQuery
                            ? "a check's SQL must be a query; use <execute> to write"
                            : "this must be an INSERT, UPDATE, DELETE or REPLACE; use <check> for a query");
        }
        List<String> singleValueNames = sql.getSingleValueParameterNames();
        sql.getParameterNames().stream()
                .filter(name -> singleValueNames.contains(name) || !scope.isMultipleParameter(name))
                .forEach(name -> scope.referenceSingleValue(name, dialects.get(0)));
        return sql;
    }

    private boolean matchesVendor(@Nullable String dialect) {
        return anyVendorAllowed || dialect == null || dialect.equalsIgnoreCase(vendor.getId());
    }

    private static ExpectedRowCount readExpectedRows(DefinitionElement step, ExpectedRowCount defaultCount) {
        return requireNonNullElse(step.getEnum("rows", ExpectedRowCount.class), defaultCount);
    }
}
