package dev.platen.testrunner;

import dev.platen.diagnostics.Diagnostic;

/** A test cannot apply to its route, or its error page fails. No expected status makes such a test pass. */
final class InvalidTestException extends RuntimeException {

    private final Diagnostic diagnostic;

    InvalidTestException(Diagnostic diagnostic) {
        super(diagnostic.toString(), null, false, false);
        this.diagnostic = diagnostic;
    }

    Diagnostic getDiagnostic() {
        return diagnostic;
    }
}
