package dev.platen.forms.steps;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.accounts.PendingAccountChange;
import dev.platen.accounts.RequestSecurityContext;
import dev.platen.accounts.credentials.AccountException;
import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValues;
import java.util.List;
import java.util.function.Supplier;

/**
 * {@code <sign-up>}, {@code <sign-in>} and {@code <change-password>}. Hashing precedes the transaction.
 *
 * @param identityField the field with the account name, or with the current password for a password change
 * @param passwordField the field with the password
 */
record PasswordAction(Kind kind, String identityField, String passwordField) implements StepAction {

    enum Kind {
        SIGN_UP,
        SIGN_IN,
        CHANGE_PASSWORD,
        /** Signs the current account in with the password that the original submission set. */
        CONFIRM_CHANGE
    }

    /** Returns an action whose {@link #prepare} verifies the password that this step already set or accepted. */
    PasswordAction toResubmitAction() {
        return new PasswordAction(
                kind == Kind.CHANGE_PASSWORD ? Kind.CONFIRM_CHANGE : Kind.SIGN_IN, identityField, passwordField);
    }

    @Override
    public StepAction prepare(RequestSecurityContext securityContext, FormValues form) {
        String identity = String.valueOf(requireNonNullElse(form.get(identityField), ""));
        String password = String.valueOf(requireNonNullElse(form.get(passwordField), ""));
        PendingAccountChange pending = translateAccountException(() -> switch (kind) {
            case SIGN_UP -> securityContext.signUp(identity, password);
            case SIGN_IN -> securityContext.signIn(identity, password);
            case CHANGE_PASSWORD -> securityContext.changePassword(identity, password);
            case CONFIRM_CHANGE ->
                securityContext.signIn(
                        requireNonNullElse(securityContext.getUser().name(), ""), password);
        });
        return (context, items) -> {
            context.transaction().begin();
            translateAccountException(pending::apply);
        };
    }

    @Override
    public void perform(StepContext context, List<FormValues> items) {
        throw new IllegalStateException("Call perform on the action that prepare returns");
    }

    @Override
    public boolean writes() {
        return kind != Kind.SIGN_IN;
    }

    @CanIgnoreReturnValue
    private <T> T translateAccountException(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (AccountException rejection) {
            String field = switch (rejection.getReason().getField()) {
                case NAME, CURRENT_PASSWORD -> identityField;
                case PASSWORD -> passwordField;
                case NONE, STATE -> "";
            };
            throw toFormException(rejection, field);
        }
    }

    static FormRejectedException toFormException(AccountException rejection, String field) {
        AccountException.Reason reason = rejection.getReason();
        return new FormRejectedException(
                reason.getHttpStatus(), FieldError.ofBuiltIn(field, reason.getCode(), reason.getLengthLimit()));
    }
}
