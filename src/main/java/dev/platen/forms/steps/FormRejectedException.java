package dev.platen.forms.steps;

import dev.platen.forms.input.FieldError;
import java.util.List;
import org.springframework.http.HttpStatus;

/** A submission is rejected, and none of its changes are stored. */
public final class FormRejectedException extends RuntimeException {

    public static final int DEFAULT_STATUS = HttpStatus.UNPROCESSABLE_CONTENT.value();

    private final int status;
    private final transient List<FieldError> errors;

    public FormRejectedException(int status, List<FieldError> errors) {
        super(null, null, false, false);
        this.status = status;
        this.errors = List.copyOf(errors);
    }

    public FormRejectedException(HttpStatus status, FieldError error) {
        this(status.value(), List.of(error));
    }

    public int getStatus() {
        return status;
    }

    public List<FieldError> getErrors() {
        return errors;
    }
}
