package dev.platen.diagnostics;

/** Aborts startup. It is reported as a description and an action for the operator, without a stack trace. */
public class StartupException extends RuntimeException {

    private final String action;

    public StartupException(String description, String action) {
        super(description);
        this.action = action;
    }

    public String getAction() {
        return action;
    }
}
