package dev.platen.accounts.credentials;

import java.util.Locale;
import org.springframework.http.HttpStatus;

/** An account or session operation is rejected, and nothing has changed. The message is in English. */
public final class AccountException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    /** The invalid value, so that a form can attach the message to its field. */
    public enum Field {
        NONE,
        NAME,
        PASSWORD,
        CURRENT_PASSWORD,
        STATE
    }

    /** The cause. A failed sign-in reports only {@link #SIGN_IN_FAILED}, whether or not the account exists. */
    public enum Reason {
        SIGN_IN_FAILED(Field.NONE, "The name or the password is wrong."),
        TOO_MANY_ATTEMPTS(Field.NONE, "There have been too many attempts. Try again later."),
        BUSY(Field.NONE, "The server is busy. Try again in a moment."),
        SIGN_UP_CLOSED(Field.NONE, "This site takes no new accounts."),
        NOT_SIGNED_IN(Field.NONE, "Sign in first."),
        NAME_INVALID(Field.NAME, "A name has from 1 to " + AccountName.MAX_LENGTH + " visible characters."),
        NAME_TAKEN(Field.NAME, "This name is taken."),
        PASSWORD_TOO_SHORT(Field.PASSWORD, "A password needs at least " + PasswordHasher.MIN_LENGTH + " characters."),
        PASSWORD_TOO_LONG(Field.PASSWORD, "A password has at most " + PasswordHasher.MAX_LENGTH + " characters."),
        PASSWORD_WRONG(Field.CURRENT_PASSWORD, "This is not the current password."),
        STATE_TOO_LONG(Field.STATE, "At most " + AccountProperties.MAX_STATE_LENGTH + " characters can be kept.");

        private final Field field;
        private final String defaultMessage;

        Reason(Field field, String defaultMessage) {
            this.field = field;
            this.defaultMessage = defaultMessage;
        }

        /** Returns a stable code for use in a message key, such as {@code name-taken}. */
        public String getCode() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public Field getField() {
            return field;
        }

        /** Returns the length limit in the message, as an argument for its translations. */
        public int getLengthLimit() {
            return switch (this) {
                case NAME_INVALID -> AccountName.MAX_LENGTH;
                case PASSWORD_TOO_SHORT -> PasswordHasher.MIN_LENGTH;
                case PASSWORD_TOO_LONG -> PasswordHasher.MAX_LENGTH;
                case STATE_TOO_LONG -> AccountProperties.MAX_STATE_LENGTH;
                default -> 0;
            };
        }

        public HttpStatus getHttpStatus() {
            return switch (this) {
                case TOO_MANY_ATTEMPTS -> HttpStatus.TOO_MANY_REQUESTS;
                case BUSY -> HttpStatus.SERVICE_UNAVAILABLE;
                default -> HttpStatus.UNPROCESSABLE_CONTENT;
            };
        }
    }

    private final Reason reason;

    public AccountException(Reason reason) {
        super(reason.defaultMessage, null, false, false);
        this.reason = reason;
    }

    public Reason getReason() {
        return reason;
    }
}
