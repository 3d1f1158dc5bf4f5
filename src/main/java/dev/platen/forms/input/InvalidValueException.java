package dev.platen.forms.input;

import org.jspecify.annotations.Nullable;

/** A submitted value is invalid for its field. Identifies a built-in message, and never contains the value. */
final class InvalidValueException extends Exception {

    private final String messageName;
    private final transient @Nullable Object argument;

    InvalidValueException(String messageName) {
        this(messageName, null);
    }

    InvalidValueException(String messageName, @Nullable Object argument) {
        super(messageName, null, false, false);
        this.messageName = messageName;
        this.argument = argument;
    }

    FieldError toFieldError(String field) {
        return FieldError.ofBuiltIn(field, messageName, argument);
    }
}
