package dev.platen.database.migration;

import dev.platen.database.Database;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.api.output.RepairResult;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Applies, lists and repairs one {@link MigrationSet} on one database, using Flyway. */
public final class MigrationRunner {

    private static final Logger log = LoggerFactory.getLogger(MigrationRunner.class);

    private final Database database;
    private final MigrationSet migrationSet;
    private final List<MigrationScript> migrations;

    public MigrationRunner(Database database, MigrationSet migrationSet) {
        this.database = database;
        this.migrationSet = migrationSet;
        this.migrations = migrationSet.getMigrations(database.getVendor());
    }

    /**
     * Applies the pending migrations, and returns their paths.
     *
     * @throws DiagnosticException if one fails, the files conflict with the history, or the database is unavailable
     */
    public List<String> migrate() {
        return translateFailures(() ->
                migrations.isEmpty() || isUpToDate() ? List.of() : MigrationLock.runWithLock(database, this::migrate));
    }

    /** Takes no lock, so a node with nothing to apply starts while another node is migrating. */
    private boolean isUpToDate() {
        List<MigrationInfo> allMigrations = listMigrations();
        return allMigrations.stream().noneMatch(migration -> migration.getState() == MigrationState.PENDING)
                && MigrationErrorTranslator.findConflicts(migrationSet, allMigrations, false)
                        .isEmpty();
    }

    private List<String> migrate(DataSource dataSource) {
        AppliedScriptsCallback progress = new AppliedScriptsCallback();
        Flyway flyway = configureFlyway(dataSource).callbacks(progress).load();
        List<MigrationInfo> allMigrations = List.of(flyway.info().all());
        List<MigrationInfo> pending = allMigrations.stream()
                .filter(m -> m.getState() == MigrationState.PENDING)
                .toList();
        List<Diagnostic> conflicts =
                MigrationErrorTranslator.findConflicts(migrationSet, allMigrations, !pending.isEmpty());
        if (!conflicts.isEmpty()) {
            throw new DiagnosticException(conflicts);
        }
        try {
            if (!pending.isEmpty()) {
                flyway.migrate();
            }
            return progress.applied;
        } catch (FlywayException e) {
            String failedScript = pending.stream()
                    .map(MigrationInfo::getPhysicalLocation)
                    .filter(path -> !progress.applied.contains(path))
                    .findFirst()
                    .orElse(migrationSet.path());
            throw new DiagnosticException(MigrationErrorTranslator.translateFailure(failedScript, e, progress.applied));
        }
    }

    /**
     * Removes failed entries from the history, and accepts edited and deleted migrations. Returns a message for each.
     */
    List<String> repair() {
        RepairResult result = translateFailures(() -> MigrationLock.runWithLock(
                database, dataSource -> configureFlyway(dataSource).load().repair()));
        return Stream.of(
                        result.migrationsRemoved.stream()
                                .map(m -> "Removed the failed " + formatName(m.version, m.description)
                                        + " from the history."),
                        result.migrationsAligned.stream()
                                .map(m -> "Accepted the new text of " + formatName(m.version, m.description)
                                        + ", without running it."),
                        result.migrationsDeleted.stream()
                                .map(m -> "Accepted that " + formatName(m.version, m.description) + " is deleted."))
                .flatMap(messages -> messages)
                .toList();
    }

    private static String formatName(String version, String description) {
        return "migration " + (Objects.toString(version, "") + " \"" + description + "\"").strip();
    }

    /** Returns every migration in the history or the migration set, with its state. */
    public List<MigrationInfo> listMigrations() {
        return translateFailures(() -> List.of(
                configureFlyway(database.getUnpooledDataSource()).load().info().all()));
    }

    private <T> T translateFailures(Supplier<T> action) {
        try {
            return action.get();
        } catch (DataAccessException | FlywayException e) {
            throw new DiagnosticException(
                    MigrationErrorTranslator.translateConnectionFailure(migrationSet, database, e));
        }
    }

    private FluentConfiguration configureFlyway(DataSource dataSource) {
        return Flyway.configure()
                .dataSource(dataSource)
                .table(migrationSet.table())
                .resourceProvider(new InMemoryResourceProvider(migrations))
                .javaMigrationClassProvider(List::of)
                .placeholderReplacement(false)
                .validateOnMigrate(false) // MigrationErrorTranslator validates, and names the file.
                .baselineOnMigrate(true)
                .baselineVersion("0");
    }

    private static final class AppliedScriptsCallback extends BaseCallback {

        final List<String> applied = new ArrayList<>();

        @Override
        public boolean supports(Event event, Context context) {
            return event == Event.AFTER_EACH_MIGRATE;
        }

        @Override
        public void handle(Event event, Context context) {
            String path = context.getMigrationInfo().getPhysicalLocation();
            applied.add(path);
            log.info("Applied {}", path);
        }
    }
}
