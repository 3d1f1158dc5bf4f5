package dev.platen.database.migration;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.RefreshCause;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.ApplicationSnapshot;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.flywaydb.core.api.MigrationVersion;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies the site's pending migrations during a refresh. A refresh without new migrations does not access the
 * database, and a refresh caused by saving a file never applies any.
 */
public final class MigrationRefreshListener implements RefreshListener {

    private static final Logger log = LoggerFactory.getLogger(MigrationRefreshListener.class);

    private final Supplier<Database> database;
    private final DatabaseAccessMode accessMode;

    /** The migrations that the latest refresh read, whether or not it was armed. */
    private volatile MigrationSet latestMigrationSet = MigrationSet.ofSite(ApplicationSnapshot.EMPTY);

    /** The migrations that last matched the schema history. */
    @GuardedBy("this")
    private List<MigrationScript> appliedMigrations = List.of();

    @GuardedBy("this")
    private int revision;

    public MigrationRefreshListener(Supplier<Database> database, DatabaseAccessMode accessMode) {
        this.database = database;
        this.accessMode = accessMode;
    }

    /**
     * Aligns the schema history with the site's files on disk: removes failed entries, and accepts edited and deleted
     * migrations. Applies and reverts nothing.
     *
     * @return a message for each change
     * @throws DiagnosticException if a file is misnamed or the database is unavailable
     */
    public static List<String> repair(Database database, SiteDirectory site) {
        ApplicationSnapshot files = ApplicationSnapshot.EMPTY.reload(site.root());
        return Stream.of(MigrationSet.ofPlaten(), MigrationSet.ofSite(files))
                .flatMap(migrationSet -> new MigrationRunner(database, migrationSet).repair().stream())
                .toList();
    }

    /**
     * Applies Platen's and the site's migrations to a new in-memory H2, which the caller must close.
     *
     * @throws DiagnosticException if a migration is misnamed or fails
     */
    public static Database replayInMemory(ApplicationSnapshot files) {
        MigrationSet migrationSet = MigrationSet.ofSite(files);
        Database database = Database.openInMemory();
        try {
            new MigrationRunner(database, MigrationSet.ofPlaten()).migrate();
            new MigrationRunner(database, migrationSet).migrate();
            return database;
        } catch (DiagnosticException e) {
            database.close();
            throw e;
        }
    }

    /** Returns the lowest integer version above all of the site's migrations, for any vendor. */
    public static BigInteger computeNextVersion(ApplicationSnapshot files) {
        return MigrationSet.ofSite(files).migrations().stream()
                .map(MigrationScript::version)
                .filter(Objects::nonNull)
                .map(MigrationVersion::getMajor)
                .reduce(BigInteger.ZERO, BigInteger::max)
                .add(BigInteger.ONE);
    }

    synchronized List<String> repair(SiteDirectory site) {
        appliedMigrations = List.of();
        return repair(database.get(), site);
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        try {
            MigrationSet migrationSet =
                    MigrationSet.ofSite(candidate.getGeneration().files().application());
            candidate.attachPart(migrationSet);
            latestMigrationSet = migrationSet;
        } catch (DiagnosticException e) {
            e.getDiagnostics().forEach(candidate::report);
        }
    }

    @Override
    public synchronized void prepare(GenerationCandidate candidate) {
        MigrationSet migrationSet =
                Objects.requireNonNull(candidate.getGeneration().getPart(MigrationSet.class));
        if (migrationSet.migrations().isEmpty()) {
            return;
        }
        List<MigrationScript> declared =
                migrationSet.getMigrations(database.get().getVendor());
        if (accessMode == DatabaseAccessMode.AS_IS || isAlreadyApplied(declared)) {
            return;
        }
        if (candidate.getCause() == RefreshCause.SAVE) {
            log.info("Migrations have changed. They cannot be undone, so they wait for POST /actuator/refresh.");
            return;
        }
        revision++;
        try {
            List<String> applied = new MigrationRunner(database.get(), migrationSet).migrate();
            appliedMigrations = declared;
            if (!applied.isEmpty()) {
                candidate.reportIfRejected(MigrationErrorTranslator.describeAppliedBeforeRejection(applied));
            }
        } catch (DiagnosticException e) {
            e.getDiagnostics().forEach(candidate::report);
            // A repeatable migration may have run with its new SQL, and must run again if that is reverted.
            appliedMigrations = appliedMigrations.stream()
                    .filter(m -> m.version() != null || declared.contains(m))
                    .toList();
        }
    }

    /** True for a prefix of the applied versions, as after a rollback. A gap must be checked against the history. */
    @GuardedBy("this")
    private boolean isAlreadyApplied(List<MigrationScript> declared) {
        List<MigrationScript> versioned =
                declared.stream().filter(m -> m.version() != null).toList();
        return Set.copyOf(appliedMigrations).containsAll(declared)
                && appliedMigrations.subList(0, versioned.size()).equals(versioned);
    }

    /** Increases whenever migrations may have changed the site's tables, whichever node applied them. */
    public synchronized int getRevision() {
        return revision;
    }

    MigrationRunner createRunner() {
        return new MigrationRunner(database.get(), latestMigrationSet);
    }

    @Override
    public RefreshOrder getOrder() {
        return RefreshOrder.MIGRATIONS;
    }
}
