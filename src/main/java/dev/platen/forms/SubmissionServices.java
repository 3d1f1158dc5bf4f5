package dev.platen.forms;

import static java.util.Objects.requireNonNullElse;

import dev.platen.database.ConditionalOnDatabase;
import dev.platen.database.Database;
import dev.platen.database.DatabaseVendor;
import dev.platen.forms.steps.BatchingTransaction;
import dev.platen.forms.steps.FormSqlException;
import dev.platen.ids.GlobalIds;
import dev.platen.memory.PeriodicTasks;
import dev.platen.site.PageRequest;
import dev.platen.sources.SourceService;
import dev.platen.uploads.FileRepository;
import dev.platen.uploads.UnreferencedFileCollector;
import dev.platen.uploads.UploadValidator;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.support.TaskUtils;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionException;

/** The database-backed services that all submissions share. Created, with its cleanup task, on first use. */
@Component
@ConditionalOnDatabase
@Lazy
class SubmissionServices implements AutoCloseable {

    private static final long OUTCOME_RETRY_DELAY_SECONDS = 1;
    private static final Duration CLEANUP_INTERVAL = Duration.ofMinutes(1);

    private final Database database;
    private final PlatformTransactionManager transactions;
    private final GlobalIds ids;
    private final FileRepository fileRepository;
    private final UploadValidator uploadValidator;
    private final SourceService sources;
    private final Clock clock;
    private final Duration timeout;
    private final IdempotencyStore idempotencyStore;
    private final ScheduledExecutorService outcomeScheduler =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("platen-commit-outcome-"));
    private final ScheduledExecutorService cleanupScheduler;

    SubmissionServices(
            Database database,
            PlatformTransactionManager transactions,
            GlobalIds ids,
            FileRepository fileRepository,
            UploadValidator uploadValidator,
            SourceService sources,
            Clock clock,
            FormProperties properties) {
        this.database = database;
        this.transactions = transactions;
        this.ids = ids;
        this.uploadValidator = uploadValidator;
        this.fileRepository = fileRepository;
        this.sources = sources;
        this.clock = clock;
        this.timeout = properties.timeout();
        this.idempotencyStore = new IdempotencyStore(database, clock, properties.resendWindow());
        this.cleanupScheduler = PeriodicTasks.createDaemonExecutor("platen-idempotency-cleanup-");
        PeriodicTasks.scheduleWithFixedDelay(
                cleanupScheduler, idempotencyStore::deleteExpiredRecords, CLEANUP_INTERVAL, CLEANUP_INTERVAL);
        PeriodicTasks.scheduleWithFixedDelay(
                cleanupScheduler,
                new UnreferencedFileCollector(database, clock)::collectFiles,
                CLEANUP_INTERVAL,
                UnreferencedFileCollector.INTERVAL);
    }

    boolean isDatabaseUnavailable() {
        return database.isUnavailable();
    }

    BatchingTransaction createTransaction(FormDefinition form) {
        return new BatchingTransaction(database, transactions, requireNonNullElse(form.timeout(), timeout));
    }

    FileRepository getFileRepository() {
        return fileRepository;
    }

    UploadValidator getUploadValidator() {
        return uploadValidator;
    }

    GlobalIds getGlobalIds() {
        return ids;
    }

    IdempotencyStore getIdempotencyStore() {
        return idempotencyStore;
    }

    /** Truncated to the precision of a timestamp column, so that the stored value equals it. */
    LocalDateTime getCurrentTime() {
        return LocalDateTime.ofInstant(clock.instant(), ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
    }

    /** Invalidates the cached sources that {@code form} affects. All invalidation by forms goes through this method. */
    void invalidateSources(FormDefinition form) {
        List<String> names = form.invalidates();
        if (names == null) {
            sources.invalidateAll();
        } else if (!names.isEmpty()) {
            sources.invalidate(names);
        }
    }

    /** Whether a transaction can still commit after its connection has failed. */
    boolean isRemote() {
        return database.getVendor() == DatabaseVendor.MYSQL;
    }

    /** Waits until the transaction that wrote {@code recordId} has ended. Returns null if it rolled back. */
    IdempotencyStore.@Nullable IdempotencyRecord awaitIdempotencyRecord(FormDefinition form, String recordId) {
        try (BatchingTransaction transaction = createTransaction(form)) {
            return idempotencyStore.findAfterWriterEnds(recordId, transaction);
        }
    }

    /**
     * A source that is reloaded before a late commit caches stale rows, so it must be invalidated after that commit.
     */
    void invalidateWhenOutcomeIsKnown(FormDefinition form, String recordId) {
        Runnable attempt = () -> {
            try {
                if (awaitIdempotencyRecord(form, recordId) != null) {
                    invalidateSources(form);
                }
            } catch (FormSqlException | DataAccessException | TransactionException e) {
                invalidateWhenOutcomeIsKnown(form, recordId);
            }
        };
        if (!outcomeScheduler.isShutdown()) {
            Future<?> unused = outcomeScheduler.schedule(
                    TaskUtils.decorateTaskWithErrorHandler(attempt, null, true),
                    OUTCOME_RETRY_DELAY_SECONDS,
                    TimeUnit.SECONDS);
        }
    }

    @Override
    public void close() {
        outcomeScheduler.shutdownNow();
        // Not interrupted, since that could close H2's file.
        cleanupScheduler.shutdown();
    }

    void requireData(PageRequest request) {
        sources.requireData(request);
    }
}
