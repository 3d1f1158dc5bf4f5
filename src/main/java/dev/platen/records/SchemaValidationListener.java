package dev.platen.records;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.database.ConditionalOnDatabase;
import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.ids.GlobalIds;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.RefreshCause;
import dev.platen.site.files.ApplicationSnapshot;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Reads a site's records, and validates the tables against them whenever records or migrations have changed. */
@Component
@ConditionalOnDatabase
class SchemaValidationListener implements RefreshListener {

    private final ObjectProvider<Database> database;
    private final DatabaseAccessMode accessMode;
    private final ObjectProvider<GlobalIds> ids;

    /** The snapshot that the tables last passed validation against. */
    @GuardedBy("this")
    private ApplicationSnapshot lastValidatedFiles = ApplicationSnapshot.EMPTY;

    SchemaValidationListener(
            ObjectProvider<Database> database, DatabaseAccessMode accessMode, ObjectProvider<GlobalIds> ids) {
        this.database = database;
        this.accessMode = accessMode;
        this.ids = ids;
    }

    @Override
    public RefreshOrder getOrder() {
        return RefreshOrder.RECORDS;
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        candidate.attachPart(RecordDefinitions.read(
                candidate.getGeneration().files().application(), candidate.createDefinitionReader()));
    }

    @Override
    public synchronized void prepare(GenerationCandidate candidate) {
        RecordDefinitions records = requireNonNull(candidate.getGeneration().getPart(RecordDefinitions.class));
        ApplicationSnapshot files = candidate.getGeneration().files().application();
        if (accessMode == DatabaseAccessMode.AS_IS
                || records.tables().isEmpty()
                || files.findChangedPaths(lastValidatedFiles).stream()
                        .noneMatch(path ->
                                path.startsWith(RecordDefinitions.DIRECTORY) || path.startsWith("migrations/"))) {
            return;
        }
        try (Connection connection = database.getObject().getDataSource().getConnection()) {
            boolean allValid = true;
            for (TableDefinition table : records.tables().values()) {
                allValid &= validateTable(table, records, connection, candidate);
            }
            // A save does not apply pending migrations, so the tables may still change.
            if (allValid && candidate.getCause() != RefreshCause.SAVE) {
                lastValidatedFiles = files;
            }
        } catch (SQLException e) {
            candidate.report(Diagnostic.inFile(
                    RecordDefinitions.DIRECTORY,
                    "the records cannot be compared with " + database.getObject() + ": " + e.getMessage()));
        }
    }

    private boolean validateTable(
            TableDefinition table, RecordDefinitions records, Connection connection, GenerationCandidate candidate)
            throws SQLException {
        List<SchemaDifference> errors = SchemaComparator.compareTable(table, records, connection).stream()
                .filter(difference -> !difference.harmless())
                .toList();
        errors.forEach(error -> candidate.report(error.diagnostic()));
        if (errors.isEmpty() && accessMode == DatabaseAccessMode.SERVE) {
            // A migration may have inserted rows with explicit IDs.
            try (Statement statement = connection.createStatement();
                    ResultSet maxId = statement.executeQuery(
                            "SELECT MAX(id) FROM " + TableDefinition.quoteIdentifier(table.name()))) {
                maxId.next();
                ids.getObject().skipPast(table.name(), maxId.getLong(1));
            }
        }
        return errors.isEmpty();
    }
}
