package dev.platen.database;

import dev.platen.diagnostics.StartupException;

/** Another process has the H2 file open. The default action is for a command, which cannot use another database. */
public final class DatabaseInUseException extends StartupException {

    DatabaseInUseException(DatabaseConnectionDetails connectionDetails) {
        super(
                "The database " + connectionDetails + " is in use by another process.",
                "Stop the server first, and then run this command again.");
    }

    /** Returns the same failure with a different {@code action}. */
    public StartupException withAction(String action) {
        return new StartupException(String.valueOf(getMessage()), action);
    }
}
