package dev.platen.database;

import dev.platen.diagnostics.StartupException;
import java.sql.SQLException;
import org.h2.api.ErrorCode;
import org.springframework.core.NestedExceptionUtils;

/** Translates a failure of the first connection into a description and an action for the operator. */
final class ConnectionFailureTranslator {

    private static final int MYSQL_TOO_MANY_CONNECTIONS = 1040;
    private static final int MYSQL_DATABASE_DENIED = 1044;
    private static final int MYSQL_ACCESS_DENIED = 1045;
    private static final int MYSQL_UNKNOWN_DATABASE = 1049;
    private static final int MYSQL_SERVER_SHUTDOWN = 1053;

    private ConnectionFailureTranslator() {}

    static StartupException translateFailure(DatabaseConnectionDetails connectionDetails, SQLException failure) {
        if (failure.getErrorCode() == ErrorCode.DATABASE_ALREADY_OPEN_1) {
            return new DatabaseInUseException(connectionDetails);
        }
        String action = switch (failure.getErrorCode()) {
            case MYSQL_ACCESS_DENIED, ErrorCode.WRONG_USER_OR_PASSWORD ->
                "Check spring.datasource.username and spring.datasource.password.";
            case MYSQL_UNKNOWN_DATABASE, MYSQL_DATABASE_DENIED ->
                "Create the database and grant the user access to it, or correct spring.datasource.url.";
            default ->
                connectionDetails.getVendor() == DatabaseVendor.H2
                        ? "Check that Platen may write to platen.data-dir, or correct spring.datasource.url."
                        : "Start the database, or correct spring.datasource.url.";
        };
        // The cause is not attached, because a driver may quote the URL including the password.
        String cause = String.valueOf(
                        NestedExceptionUtils.getMostSpecificCause(failure).getMessage())
                .replace(connectionDetails.url(), connectionDetails.toString());
        String description = "Cannot connect to the database " + connectionDetails + ": " + cause;
        return isTransient(failure)
                ? new DatabaseUnavailableException(description, action)
                : new StartupException(description, action);
    }

    /** SQLSTATE 08S01 is Connector/J's communications failure: a refusal, a timeout or an unknown host. */
    private static boolean isTransient(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case MYSQL_TOO_MANY_CONNECTIONS, MYSQL_SERVER_SHUTDOWN, ErrorCode.CONNECTION_BROKEN_1 -> true;
            default -> "08S01".equals(failure.getSQLState());
        };
    }
}
