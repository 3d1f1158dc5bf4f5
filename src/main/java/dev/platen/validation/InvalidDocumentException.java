package dev.platen.validation;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Rejects a client's document, with the location of each error. The reason quotes the first error. */
public final class InvalidDocumentException extends ResponseStatusException {

    private static final long serialVersionUID = 1;

    private final transient ValidationReport report;

    /** {@code report} must have at least one error. */
    public InvalidDocumentException(HttpStatus status, String summary, ValidationReport report) {
        super(status, summary + " " + report.errors().get(0));
        this.report = report;
    }

    public ValidationReport getReport() {
        return report;
    }
}
