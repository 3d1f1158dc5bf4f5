package dev.platen.forms;

import static java.util.Objects.requireNonNull;

import dev.platen.accounts.RequestSecurityContext;
import dev.platen.database.Database;
import dev.platen.database.DatabaseVendor;
import dev.platen.digest.Digests;
import dev.platen.forms.input.RawFormData;
import dev.platen.forms.steps.BatchingTransaction;
import dev.platen.site.PageRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.server.ResponseStatusException;

/**
 * Stores the redirect location of each committed submission under its idempotency key. The record is inserted in the
 * submission's transaction, so its primary key prevents a second commit on any node.
 */
final class IdempotencyStore {

    private static final Logger log = LoggerFactory.getLogger(IdempotencyStore.class);

    private static final int CLEANUP_BATCH_SIZE = 1_000;
    private static final long RESUBMIT_WINDOW_SECONDS = 60;

    /** A UUID, with or without its hyphens. */
    private static final Pattern RANDOM_KEY = Pattern.compile("\\p{XDigit}{8}(?:-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

    private final JdbcClient jdbc;
    private final Clock clock;
    private final Duration resendWindow;

    IdempotencyStore(Database database, Clock clock, Duration resendWindow) {
        this.jdbc = JdbcClient.create(database.getDataSource());
        this.clock = clock;
        this.resendWindow = resendWindow;
    }

    /**
     * Computes the record's primary key. It covers {@code formData}, so an edited and resubmitted form is no duplicate.
     *
     * @throws ResponseStatusException 400 if the submission cannot be distinguished from another client's
     */
    static String computeRecordId(
            String idempotencyKey,
            PageRequest request,
            RequestSecurityContext securityContext,
            FormDefinition form,
            RawFormData formData) {
        StringBuilder digestInput = new StringBuilder();
        Consumer<String> appendPart =
                text -> digestInput.append(text.length()).append(':').append(text);
        List.of(
                        idempotencyKey,
                        request.page().file(),
                        form.name(),
                        String.valueOf(findKeyOwner(idempotencyKey, securityContext, form)))
                .forEach(appendPart);
        request.arguments().listPairs().forEach(appendPart);
        formData.serialize(appendPart);
        return Digests.computeSha512Hex(digestInput.toString(), 32);
    }

    /** Returns the account or browser that scopes the key. A random UUID needs no scope. */
    private static @Nullable Object findKeyOwner(
            String idempotencyKey, RequestSecurityContext securityContext, FormDefinition form) {
        // A duplicate may arrive before or after the original has signed the user in.
        Long accountId =
                form.steps().signsIn() ? null : securityContext.getUser().id();
        if (accountId != null || RANDOM_KEY.matcher(idempotencyKey).find()) {
            return accountId;
        }
        String browserId = securityContext.getBrowserId();
        if (browserId == null) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST,
                    "Another client could choose this Idempotency-Key too. Use a random UUID for each post.");
        }
        return browserId;
    }

    void saveRecord(String id, String location, @Nullable String session, BatchingTransaction transaction) {
        long now = clock.instant().getEpochSecond();
        transaction.update(
                "INSERT INTO platen_receipts (id, posted, location, session_id) VALUES (?, ?, ?, ?)",
                Arrays.asList(id, now, location, session));
    }

    /**
     * A committed submission.
     *
     * @param session the ID of the session that it created, whose cookie a browser discards on a double click. Null
     *     after the resubmit window, so that replaying an old submission cannot bypass the form's checks.
     */
    record IdempotencyRecord(String location, @Nullable String session) {}

    /** Returns null if the submission was never committed. */
    @Nullable
    IdempotencyRecord findRecord(String id, BatchingTransaction transaction) {
        return selectRecord(id, "", transaction);
    }

    /** On MySQL a transaction can outlive its connection. A locking read blocks on its row until it has ended. */
    @Nullable
    IdempotencyRecord findAfterWriterEnds(String id, BatchingTransaction transaction) {
        return selectRecord(id, transaction.getVendor() == DatabaseVendor.MYSQL ? " FOR SHARE" : "", transaction);
    }

    private @Nullable IdempotencyRecord selectRecord(String id, String lockClause, BatchingTransaction transaction) {
        List<Map<String, @Nullable Object>> rows = transaction.query(
                "SELECT location, posted, session_id FROM platen_receipts WHERE id = ?" + lockClause, List.of(id), 1);
        if (rows.isEmpty()) {
            return null;
        }
        Map<String, @Nullable Object> row = rows.get(0);
        long age = clock.instant().getEpochSecond() - (Long) requireNonNull(row.get("posted"));
        return new IdempotencyRecord(
                (String) requireNonNull(row.get("location")),
                age <= RESUBMIT_WINDOW_SECONDS ? (String) row.get("session_id") : null);
    }

    /** Deletes by primary key, because a range delete would take gap locks that block new records. */
    void deleteExpiredRecords() {
        long cutoffSecond = clock.instant().minus(resendWindow).getEpochSecond();
        try {
            List<?> expiredIds;
            do {
                expiredIds = jdbc.sql("SELECT id FROM platen_receipts WHERE posted < ? LIMIT " + CLEANUP_BATCH_SIZE)
                        .param(cutoffSecond)
                        .query()
                        .singleColumn();
                if (!expiredIds.isEmpty()) {
                    jdbc.sql("DELETE FROM platen_receipts WHERE id IN (:old)")
                            .param("old", expiredIds)
                            .update();
                }
            } while (expiredIds.size() == CLEANUP_BATCH_SIZE);
        } catch (DataAccessException e) {
            log.debug("Failed to delete expired idempotency records; the next run retries", e);
        }
    }
}
