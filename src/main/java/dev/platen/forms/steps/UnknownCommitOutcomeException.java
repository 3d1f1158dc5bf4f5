package dev.platen.forms.steps;

/** COMMIT was sent and not acknowledged: the transaction may be committed, rolled back or still in progress. */
public final class UnknownCommitOutcomeException extends RuntimeException {

    UnknownCommitOutcomeException(FormSqlException failure) {
        super("COMMIT was not acknowledged: " + failure.getMessage(), null, false, false);
    }
}
