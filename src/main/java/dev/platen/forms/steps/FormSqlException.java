package dev.platen.forms.steps;

import dev.platen.sources.sql.QueryRunner;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Set;
import org.h2.api.ErrorCode;
import org.jspecify.annotations.Nullable;

/** A classified SQL failure of a form. Its message contains no submitted value. */
public final class FormSqlException extends RuntimeException {

    /** The category of the failure, which determines how it is handled. */
    public enum Kind {
        /** The transaction lost a conflict with another one. The submission can be retried. */
        DEADLOCK,
        DUPLICATE,
        REFERENCE,
        /** A value does not fit its column or a check constraint. */
        VALUE,
        UNAVAILABLE,
        /** The statement itself is invalid. */
        BROKEN
    }

    private static final int MYSQL_DUPLICATE = 1062;
    private static final Set<Integer> MYSQL_REFERENCE = Set.of(1216, 1217, 1451, 1452);

    /** Incorrect value for the column type, and check constraint violation. */
    private static final Set<Integer> MYSQL_VALUE = Set.of(1366, 3819);

    /** Lock wait timeout, disk or table full, and a read-only server, as after a failover. */
    private static final Set<Integer> MYSQL_UNAVAILABLE = Set.of(1205, 1021, 1114, 1290, 1836);

    private final Kind kind;

    public FormSqlException(SQLException cause) {
        super(QueryRunner.describeWithoutValues(cause, List.of("")), null, false, false);
        this.kind = classify(cause);
    }

    /** Returns the SQL failure in the cause chain of {@code failure}, or null. */
    public static @Nullable FormSqlException findInCauseChain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return new FormSqlException(sql);
            }
        }
        return failure instanceof FormSqlException sqlException ? sqlException : null;
    }

    private static Kind classify(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        int code = failure.getErrorCode();
        if (MYSQL_UNAVAILABLE.contains(code)) {
            return Kind.UNAVAILABLE;
        }
        if (state.equals("40001") || code == ErrorCode.CONCURRENT_UPDATE_1) {
            return Kind.DEADLOCK;
        }
        if (code == MYSQL_DUPLICATE || state.equals("23505")) {
            return Kind.DUPLICATE;
        }
        if (MYSQL_REFERENCE.contains(code) || state.equals("23503") || state.equals("23506")) {
            return Kind.REFERENCE;
        }
        if (MYSQL_VALUE.contains(code) || state.startsWith("22") || state.startsWith("23")) {
            return Kind.VALUE;
        }
        boolean unavailable = state.startsWith("08")
                || failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException
                || failure instanceof SQLNonTransientConnectionException;
        return unavailable ? Kind.UNAVAILABLE : Kind.BROKEN;
    }

    public Kind getKind() {
        return kind;
    }

    /** Whether the submitted values caused the failure, so that the user can correct it. */
    public boolean isViolation() {
        return kind == Kind.DUPLICATE || kind == Kind.REFERENCE || kind == Kind.VALUE;
    }
}
