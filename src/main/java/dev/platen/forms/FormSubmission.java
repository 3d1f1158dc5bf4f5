package dev.platen.forms;

import static java.util.Objects.requireNonNull;

import dev.platen.accounts.RequestSecurityContext;
import dev.platen.diagnostics.RateLimitedLogger;
import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValidator;
import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.RawFormData;
import dev.platen.forms.steps.BatchingTransaction;
import dev.platen.forms.steps.FormRejectedException;
import dev.platen.forms.steps.FormSqlException;
import dev.platen.forms.steps.StepContext;
import dev.platen.forms.steps.StepSequence;
import dev.platen.forms.steps.UnknownCommitOutcomeException;
import dev.platen.ids.IdsUnavailableException;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.sources.sql.SqlParameterResolver;
import dev.platen.xml.saxon.UriSyntax;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.transaction.TransactionException;
import org.springframework.web.server.ResponseStatusException;

/**
 * Validates and commits one form submission, on the request thread.
 *
 * <p>Duplicates are detected optimistically with an idempotency key: the steps run without a prior lookup, and the
 * idempotency record is inserted last. A duplicate submission then fails, on that record or on other data that the
 * original changed, so every failure triggers a lookup of the record before it is reported.
 */
final class FormSubmission {

    private static final RateLimitedLogger OUTAGE_LOGGER =
            new RateLimitedLogger(LoggerFactory.getLogger(FormSubmission.class));

    private static final int MAX_ATTEMPTS = 5;

    /** The Location header must fit in the response header buffer together with the other headers. */
    private static final int MAX_LOCATION_LENGTH = 4_000;

    private final SubmissionServices services;
    private final PageRequest request;
    private final RequestSecurityContext securityContext;
    private final FormDefinition form;
    private final RawFormData formData;
    private final String action;
    private final boolean hasIdempotencyKey;
    private final @Nullable String idempotencyRecordId;
    private final LocalDateTime now;
    private boolean repeated;

    FormSubmission(
            SubmissionServices services,
            PageRequest request,
            RequestSecurityContext securityContext,
            FormDefinition form,
            RawFormData formData,
            String action,
            @Nullable String idempotencyKey) {
        this.services = services;
        this.request = request;
        this.securityContext = securityContext;
        this.form = form;
        this.formData = formData;
        this.action = action;
        this.hasIdempotencyKey = idempotencyKey != null;
        // A submission without a key also gets an idempotency record, which resolves an unacknowledged commit.
        String key = idempotencyKey == null && services.isRemote()
                ? UUID.randomUUID().toString()
                : idempotencyKey;
        this.idempotencyRecordId = key == null || !form.steps().hasWrites()
                ? null
                : IdempotencyStore.computeRecordId(key, request, securityContext, form, formData);
        this.now = services.getCurrentTime();
    }

    /**
     * Commits the submission, unless it is a duplicate, and returns the redirect location.
     *
     * @throws FormRejectedException if the form must be redisplayed
     * @throws ResponseStatusException 404 if the page's required data is missing
     */
    String commit() {
        try {
            return commitOrReplay();
        } catch (IdsUnavailableException e) {
            throw logAndCreateUnavailableException(e);
        } catch (RuntimeException e) {
            FormSqlException failure = FormSqlException.findInCauseChain(e);
            if (failure == null) {
                throw e;
            }
            if (failure.isViolation()) {
                throw new FormRejectedException(HttpStatus.UNPROCESSABLE_CONTENT, FieldError.ofBuiltIn("", "refused"));
            }
            throw failure.getKind() == FormSqlException.Kind.BROKEN
                    ? failure
                    : logAndCreateUnavailableException(failure);
        }
    }

    /** Whether the submission was a duplicate of a committed one. */
    boolean wasRepeated() {
        return repeated;
    }

    private String commitOrReplay() {
        FormValidator validator = validateInput();
        List<FieldError> errors = new ArrayList<>(validator.getErrors());
        try {
            services.requireData(request);
            validator.getSchemaChecks().forEach(check -> errors.addAll(findSchemaErrors(check)));
            if (errors.isEmpty()) {
                if (services.isDatabaseUnavailable() && form.steps().hasWrites()) {
                    // Fail fast, before waiting for or consuming a GlobalId.
                    throw FormSubmissionService.createUnavailableException();
                }
                return executeWithRetries(
                        form.steps().prepare(securityContext, validator.getValues()), validator.getValues());
            }
        } catch (FormRejectedException rejection) {
            return replayOrThrow(rejection, rejection.getStatus());
        } catch (ResponseStatusException e) {
            return replayOrThrow(e, e.getStatusCode().value());
        }
        throw new FormRejectedException(FormRejectedException.DEFAULT_STATUS, errors);
    }

    private List<FieldError> findSchemaErrors(FormValidator.SchemaCheck check) {
        return services
                .getUploadValidator()
                .findErrors(check.file(), check.schemaLocation(), request.generation())
                .stream()
                .map(error -> new FieldError(
                                check.inputName(),
                                "form.file-invalid",
                                Map.of("0", error.line(), "1", error.column(), "2", error.message()))
                        .withMessageKey(check.messageKey()))
                .toList();
    }

    private FormValidator validateInput() {
        return new FormValidator(formData, request.localizedPath().language(), name -> {
            if (name.equals(FormReader.NOW)) {
                return now;
            }
            // Read on each access, because an earlier step may have signed the user in.
            return SiteUser.isUserVariable(name)
                    ? securityContext.getUser().getVariable(name)
                    : SqlParameterResolver.resolveValue(name, request);
        });
    }

    private String executeWithRetries(StepSequence steps, FormValues initialValues) {
        boolean rowByRow = false;
        for (int attempt = 1; ; attempt++) {
            try {
                return executeOnce(
                        steps, attempt == 1 ? initialValues : validateInput().getValues(), rowByRow);
            } catch (RuntimeException e) {
                FormSqlException failure = FormSqlException.findInCauseChain(e);
                if (failure == null || failure.getKind() == FormSqlException.Kind.UNAVAILABLE) {
                    throw e;
                }
                if (failure.getKind() == FormSqlException.Kind.DEADLOCK) {
                    if (attempt >= MAX_ATTEMPTS) {
                        throw e;
                    }
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                            ThreadLocalRandom.current().nextLong(5L << attempt)));
                    continue;
                }
                String committed = findCommittedLocation();
                if (committed != null) {
                    return committed;
                }
                if (rowByRow) {
                    throw e;
                }
                rowByRow = true;
            }
        }
    }

    private String executeOnce(StepSequence steps, FormValues values, boolean rowByRow) {
        String location;
        try (BatchingTransaction transaction = services.createTransaction(form)) {
            values.storeFiles(file -> services.getFileRepository().insertFile(file, transaction::update));
            steps.run(new StepContext(transaction, services.getGlobalIds(), securityContext, rowByRow), values);
            location = computeLocation(values);
            if (idempotencyRecordId != null) {
                services.getIdempotencyStore()
                        .saveRecord(idempotencyRecordId, location, securityContext.getNewSessionId(), transaction);
            }
            transaction.commit();
        } catch (UnknownCommitOutcomeException e) {
            return resolveCommitOutcome(e);
        }
        services.invalidateSources(form);
        return location;
    }

    /** Returns the location if the submission committed. Reports a failure only if it can no longer commit. */
    private String resolveCommitOutcome(UnknownCommitOutcomeException cause) {
        IdempotencyStore.IdempotencyRecord stored;
        try {
            stored = idempotencyRecordId == null ? null : services.awaitIdempotencyRecord(form, idempotencyRecordId);
        } catch (FormSqlException | DataAccessException | TransactionException e) {
            services.invalidateWhenOutcomeIsKnown(form, requireNonNull(idempotencyRecordId));
            throw reportUnknownOutcome(cause);
        } finally {
            services.invalidateSources(form);
        }
        if (stored == null) {
            throw idempotencyRecordId == null && form.steps().hasWrites()
                    ? reportUnknownOutcome(cause)
                    : logAndCreateUnavailableException(cause);
        }
        if (stored.session() != null) {
            try {
                securityContext.resumeSession(stored.session());
            } catch (DataAccessException | TransactionException | ResponseStatusException e) {
                throw reportUnknownOutcome(cause);
            }
        }
        return stored.location();
    }

    /** Only a submission with an idempotency key is safe to retry, so only its message suggests a retry. */
    private FormRejectedException reportUnknownOutcome(UnknownCommitOutcomeException cause) {
        OUTAGE_LOGGER.logWarning(
                "The outcome of a post to " + request.page().file() + " is unknown: " + cause.getMessage());
        return hasIdempotencyKey
                ? new FormRejectedException(HttpStatus.SERVICE_UNAVAILABLE, FieldError.ofBuiltIn("", "unconfirmed"))
                : new FormRejectedException(HttpStatus.GATEWAY_TIMEOUT, FieldError.ofBuiltIn("", "outcome-unknown"));
    }

    private String computeLocation(FormValues values) {
        String returnPath = form.steps().signsIn() ? securityContext.getReturnPath() : null;
        RedirectTemplate redirect = form.redirect();
        String location = returnPath != null
                ? request.localizedPath().createLink(returnPath)
                : redirect == null ? action : redirect.expand(values, request.localizedPath());
        String encoded = UriSyntax.encodeIri(location);
        if (encoded.length() > MAX_LOCATION_LENGTH) {
            throw new FormRejectedException(HttpStatus.UNPROCESSABLE_CONTENT, FieldError.ofBuiltIn("", "refused"));
        }
        return encoded;
    }

    private String replayOrThrow(RuntimeException failure, int status) {
        String committed = HttpStatusCode.valueOf(status).is5xxServerError() ? null : findCommittedLocation();
        if (committed == null) {
            throw failure;
        }
        return committed;
    }

    private @Nullable String findCommittedLocation() {
        if (idempotencyRecordId == null || !hasIdempotencyKey) {
            return null;
        }
        IdempotencyStore.IdempotencyRecord committed;
        try (BatchingTransaction transaction = services.createTransaction(form)) {
            committed = services.getIdempotencyStore().findRecord(idempotencyRecordId, transaction);
        }
        if (committed == null) {
            return null;
        }
        repeated = true;
        // The idempotency record excludes passwords, so the password is verified separately.
        form.steps().confirmPassword(securityContext, validateInput().getValues());
        if (committed.session() != null) {
            securityContext.resumeSession(committed.session());
        }
        // The node that committed the original may have crashed, or may not have invalidated the sources yet.
        services.invalidateSources(form);
        return committed.location();
    }

    private FormRejectedException logAndCreateUnavailableException(RuntimeException cause) {
        OUTAGE_LOGGER.logWarning(
                "A post to " + request.page().file() + " failed with status 503: " + cause.getMessage());
        return FormSubmissionService.createUnavailableException();
    }
}
