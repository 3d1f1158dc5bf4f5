package dev.platen.database.migration;

import dev.platen.database.Database;
import dev.platen.diagnostics.Diagnostic;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.internal.sqlscript.FlywaySqlScriptException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.StringUtils;

/** Translates migration failures into diagnostics with the file, the line and the corrective action. */
final class MigrationErrorTranslator {

    private static final String REPAIR_HINT = "run \"repair DIR\" (or POST /actuator/flyway while Platen runs)";
    private static final Pattern PARSE_ERROR =
            Pattern.compile("Unable to parse statement .* at line (\\d+) col (\\d+)");
    private static final int MAX_STATEMENT_LENGTH = 300;

    private MigrationErrorTranslator() {}

    /**
     * Finds conflicts between the files and the schema history. Applied versions above the last file are not conflicts,
     * so that a site can be rolled back and an old node can start next to a new one.
     */
    static List<Diagnostic> findConflicts(
            MigrationSet migrationSet, List<MigrationInfo> migrations, boolean anyPending) {
        return migrations.stream()
                .<Diagnostic>mapMulti((migration, diagnostics) -> {
                    String conflict = describeConflict(migration, anyPending);
                    if (conflict != null) {
                        String file = migration.getPhysicalLocation();
                        diagnostics.accept(Diagnostic.inFile(
                                StringUtils.hasText(file) ? file : migrationSet.path() + migration.getScript(),
                                conflict));
                    }
                })
                .toList();
    }

    private static @Nullable String describeConflict(MigrationInfo migration, boolean anyPending) {
        String failedEarlier = "this migration failed earlier. Undo what it did, correct it, and " + REPAIR_HINT;
        return switch (migration.getState()) {
            case FAILED, MISSING_FAILED -> failedEarlier;
            case FUTURE_FAILED -> anyPending ? failedEarlier : null;
            case IGNORED -> "a higher version has been applied already; give this migration a version above it";
            case MISSING_SUCCESS ->
                migration.isVersioned()
                        ? "this migration has been applied, but its file is missing. Restore it, or " + REPAIR_HINT
                        : null;
            case SUCCESS, OUT_OF_ORDER ->
                migration.isChecksumMatching()
                        ? null
                        : "this migration has changed since it was applied. Restore it and write the change as a new"
                                + " one; or, to keep the new text without running it, " + REPAIR_HINT;
            default -> null;
        };
    }

    static Diagnostic translateFailure(String file, FlywayException failure, List<String> applied) {
        String appliedNote = applied.isEmpty() ? "" : " " + formatAppliedScripts(applied);
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof FlywaySqlScriptException script) {
                String statement =
                        StringUtils.truncate(collapseWhitespace(script.getStatement()), MAX_STATEMENT_LENGTH);
                return new Diagnostic(
                        file,
                        script.getLineNumber(),
                        1,
                        "%s, in the statement: %s.%s Undo what the statements above it did to tables, correct it, and %s"
                                .formatted(formatCause(failure), statement, appliedNote, REPAIR_HINT));
            }
            Matcher parseError = PARSE_ERROR.matcher(Objects.toString(cause.getMessage()));
            if (parseError.find()) {
                return new Diagnostic(
                        file,
                        Integer.parseInt(parseError.group(1)),
                        Integer.parseInt(parseError.group(2)),
                        "cannot find the end of this statement; check its BEGIN, END and DELIMITER." + appliedNote);
            }
        }
        return Diagnostic.inFile(
                file,
                formatCause(failure) + "." + appliedNote + " If it ran partially, undo its changes and " + REPAIR_HINT);
    }

    /** For a refresh that a later listener rejects, after its migrations have been applied. */
    static Diagnostic describeAppliedBeforeRejection(List<String> applied) {
        return Diagnostic.inFile(
                applied.get(0),
                formatAppliedScripts(applied) + " Write any change as a new migration; if you edit one of these, "
                        + REPAIR_HINT);
    }

    private static String formatAppliedScripts(List<String> applied) {
        return "Applied, and not undone: " + String.join(", ", applied) + ".";
    }

    static Diagnostic translateConnectionFailure(
            MigrationSet migrationSet, Database database, RuntimeException failure) {
        return Diagnostic.inFile(
                migrationSet.path(),
                "cannot use the history of migrations in " + database + ": " + formatCause(failure));
    }

    private static String formatCause(RuntimeException failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        String message = Objects.toString(cause.getMessage(), cause.toString());
        // H2 appends the whole statement.
        return collapseWhitespace(
                cause instanceof SQLException ? message.replaceFirst("(?s); SQL statement:.*", "") : message);
    }

    private static String collapseWhitespace(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }
}
