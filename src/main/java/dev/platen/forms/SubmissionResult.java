package dev.platen.forms;

import dev.platen.forms.input.RawFormData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of a form submission. */
public sealed interface SubmissionResult {

    /** The submission, or the original that it duplicates, is committed. {@code location} is URL-encoded. */
    record Accepted(String location) implements SubmissionResult {}

    /**
     * The form must be redisplayed.
     *
     * @param idempotencyKey the submitted key. The redisplayed form reuses it, because an unacknowledged commit may
     *     have succeeded
     */
    record Rejected(
            int status,
            String form,
            RawFormData formData,
            @Nullable String idempotencyKey,
            List<FieldMessage> messages) implements SubmissionResult {}

    /**
     * A localized error message.
     *
     * @param field the input name; empty for a form-level error
     * @param key the message key, which is the same in every language
     */
    record FieldMessage(String field, String key, String message) {}
}
