package dev.platen.uploads;

import static java.util.Objects.requireNonNull;

import dev.platen.concurrency.ConcurrencyLimiter;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.render.RenderProperties;
import dev.platen.render.body.BodyDocument;
import dev.platen.render.body.BodyParser;
import dev.platen.site.Generation;
import dev.platen.validation.DocumentValidation;
import dev.platen.validation.InvalidDocumentException;
import dev.platen.validation.SiteValidations;
import dev.platen.validation.Violation;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.WhitespaceRule;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Validates uploaded files against the schemas of their fields, under the render timeout and the heap limit. */
@Component
public final class UploadValidator {

    private final Duration timeout;
    private final Clock clock;

    /** Each validation holds a document tree, as a renderer does. */
    private final ConcurrencyLimiter limiter;

    UploadValidator(RenderProperties properties, Clock clock) {
        this.timeout = properties.render().timeout();
        this.clock = clock;
        this.limiter = new ConcurrencyLimiter(properties.renderers().getEffectiveMax());
    }

    /**
     * Returns the errors of {@code file}, including a syntax error.
     *
     * @param fieldLocation the location of a {@code <field>} that has a {@code schema}
     * @throws ResponseStatusException 503 if there is no capacity, or the validation exceeds the timeout
     */
    public List<Violation> findErrors(UploadedFile file, Diagnostic fieldLocation, Generation generation) {
        DocumentValidation validation = requireNonNull(requireNonNull(generation.getPart(SiteValidations.class))
                .fields()
                .get(fieldLocation));
        if (!limiter.tryAcquire(timeout)) {
            throw new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE);
        }
        Transformation transformation = new Transformation(generation.xmlCache(), clock, validation);
        CompletableFuture<Boolean> timedOut =
                new CompletableFuture<Boolean>().completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS);
        Future<?> unused = timedOut.thenRun(transformation::cancel);
        try {
            boolean json = StoredFile.isJson(file.name(), file.mediaType().toString());
            BodyParser parser = new BodyParser(
                    new BodyDocument(file.content(), json, null, file.sender()),
                    generation.xmlCache().getEngine(),
                    transformation::isCancelled);
            return HeapGuard.runTask(
                    fieldLocation.file(),
                    () -> validation
                            .validateDocument(parser.parseDocument(WhitespaceRule.PRESERVE_ALL, true), transformation)
                            .errors());
        } catch (InvalidDocumentException e) {
            return e.getReport().errors();
        } catch (HeapExhaustedException e) {
            throw new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, null, e);
        } catch (DiagnosticException e) {
            throw transformation.isCancelled()
                    ? new ResponseStatusException(HttpStatus.SERVICE_UNAVAILABLE, null, e)
                    : e;
        } finally {
            timedOut.cancel(false);
            limiter.release();
        }
    }
}
