package dev.platen.sources;

import dev.platen.cache.LoadException;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.site.Generation;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A page's source cannot be loaded. The client gets 503 with no detail; the cause is for the author. */
public final class SourceUnavailableException extends ResponseStatusException {

    private final String sourceName;
    private final LoadException failure;

    SourceUnavailableException(String sourceName, LoadException failure) {
        super(
                HttpStatus.SERVICE_UNAVAILABLE,
                null,
                new LoadException(SourceErrors.formatFailure(sourceName, failure.getMessage())));
        this.sourceName = sourceName;
        this.failure = failure;
    }

    /** See {@link LoadException#isPermanent}. */
    public boolean isPermanent() {
        return failure.isPermanent();
    }

    /** Locates the failure at the source's definition in {@code generation}. */
    public Diagnostic toDiagnostic(Generation generation) {
        return SourceErrors.locateError(
                generation, sourceName, SourceErrors.formatFailure(sourceName, failure.getMessage()));
    }
}
