package dev.platen.database;

import dev.platen.diagnostics.StartupException;

/** The database server accepts no connection now, but may later: it is starting, stopping or at its connection limit. */
final class DatabaseUnavailableException extends StartupException {

    DatabaseUnavailableException(String description, String action) {
        super(description, action);
    }
}
