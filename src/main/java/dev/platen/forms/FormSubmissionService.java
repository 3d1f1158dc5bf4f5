package dev.platen.forms;

import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.RequestSecurityContext;
import dev.platen.concurrency.ConcurrencyLimiter;
import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormBody;
import dev.platen.forms.input.FormBodyLimits;
import dev.platen.forms.input.RawFormData;
import dev.platen.forms.steps.FormRejectedException;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageDefinition;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter.MeterProvider;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.server.ResponseStatusException;

/**
 * Processes form submissions. Thread-safe. A bulkhead ({@code platen.forms.concurrent}) limits the submissions that
 * wait for the database, so that an outage never blocks all server threads.
 */
@Component
public class FormSubmissionService {

    private static final String IDEMPOTENCY_KEY_HEADER = "Idempotency-Key";

    /** Resolved lazily, because a static directory has no database and no forms. */
    private final Supplier<SubmissionServices> services;

    private final FormBodyLimits limits;
    private final ConcurrencyLimiter submissionLimiter;
    private final MeterProvider<Counter> postCounters;

    FormSubmissionService(
            ObjectProvider<SubmissionServices> servicesProvider, FormProperties properties, MeterRegistry meters) {
        this.services = SingletonSupplier.<SubmissionServices>of(servicesProvider::getObject)::obtain;
        this.limits = properties.max();
        this.submissionLimiter = new ConcurrencyLimiter(properties.concurrent());
        this.postCounters = Counter.builder("platen.forms.posts").withRegistry(meters);
    }

    /**
     * Reads the request body. Call this before {@code getParameter}, which would read it without the form limits.
     *
     * @throws ResponseStatusException 400, 413 or 415
     */
    public FormBody readBody(HttpServletRequest servletRequest, String language) throws IOException {
        return FormBody.read(
                servletRequest.getInputStream(),
                servletRequest.getContentLengthLong(),
                servletRequest.getContentType(),
                limits,
                language);
    }

    /** Creates a body to which the caller adds the parts of a multipart request. */
    public FormBody createEmptyBody() {
        return new FormBody(limits);
    }

    /** Returns the total size of the files that a submission to {@code page} may have; 0 if it has no file field. */
    public static long computeMaxFileBytes(Generation generation, PageDefinition page) {
        return SiteForms.getForms(generation, page).stream()
                .mapToLong(form -> form.fields().computeMaxFileBytes())
                .max()
                .orElse(0);
    }

    /** Adds the {@code Idempotency-Key} header to {@code body}, whose own key takes precedence. */
    public static void addIdempotencyKey(HttpServletRequest servletRequest, FormBody body) {
        String key = servletRequest.getHeader(IDEMPOTENCY_KEY_HEADER);
        if (key != null) {
            body.addValue(FormDefinition.IDEMPOTENCY_KEY_FIELD, key);
        }
    }

    /**
     * Validates a submission and runs its form's steps. The connection is released before this returns.
     *
     * @param action the URL of the page, including its query
     * @throws ResponseStatusException if the request is rejected before it reaches the form, as on a CSRF failure
     */
    public SubmissionResult submit(
            PageRequest request, FormBody body, RequestSecurityContext securityContext, String action) {
        FormDefinition form = selectForm(
                SiteForms.getForms(request.generation(), request.page()),
                body.getFirstValue(FormDefinition.NAME_FIELD));
        RawFormData formData = body.toFormData(form.fields());
        String idempotencyKey = body.getFirstValue(FormDefinition.IDEMPOTENCY_KEY_FIELD);
        try {
            securityContext.verifyPost(
                    body.getFirstValue(RequestSecurityContext.CSRF_FIELD),
                    form.steps().usesPassword());
            String nonBlankKey = idempotencyKey == null || idempotencyKey.isBlank() ? null : idempotencyKey;
            return commitSubmission(
                    new FormSubmission(services.get(), request, securityContext, form, formData, action, nonBlankKey));
        } catch (FormRejectedException rejection) {
            return createRejectedResult(rejection, request, form, formData, idempotencyKey);
        } catch (ResponseStatusException e) {
            if (e.getStatusCode() != HttpStatus.SERVICE_UNAVAILABLE) {
                throw e;
            }
            return createRejectedResult(createUnavailableException(), request, form, formData, idempotencyKey);
        }
    }

    private static FormDefinition selectForm(List<FormDefinition> forms, @Nullable String name) {
        String requestedName =
                requireNonNullElse(name, forms.size() == 1 ? forms.get(0).name() : "");
        return forms.stream()
                .filter(form -> form.name().equals(requestedName))
                .findFirst()
                .orElseThrow(() -> new ResponseStatusException(
                        HttpStatus.BAD_REQUEST, FormDefinition.NAME_FIELD + " must name one of this page's forms."));
    }

    private SubmissionResult commitSubmission(FormSubmission submission) {
        if (!submissionLimiter.tryAcquire()) {
            throw createUnavailableException();
        }
        try {
            String location = submission.commit();
            countOutcome(submission.wasRepeated() ? "repeated" : "accepted");
            return new SubmissionResult.Accepted(location);
        } finally {
            submissionLimiter.release();
        }
    }

    private SubmissionResult createRejectedResult(
            FormRejectedException rejection,
            PageRequest request,
            FormDefinition form,
            RawFormData formData,
            @Nullable String idempotencyKey) {
        countOutcome(rejection.getStatus() >= HttpStatus.INTERNAL_SERVER_ERROR.value() ? "unavailable" : "refused");
        FormMessageResolver messageResolver = new FormMessageResolver(request);
        List<SubmissionResult.FieldMessage> messages = rejection.getErrors().stream()
                .map(error -> new SubmissionResult.FieldMessage(
                        error.field(), error.key(), messageResolver.formatMessage(error)))
                .toList();
        return new SubmissionResult.Rejected(rejection.getStatus(), form.name(), formData, idempotencyKey, messages);
    }

    private void countOutcome(String outcome) {
        postCounters.withTag("outcome", outcome).increment();
    }

    static FormRejectedException createUnavailableException() {
        return new FormRejectedException(HttpStatus.SERVICE_UNAVAILABLE, FieldError.ofBuiltIn("", "unavailable"));
    }
}
