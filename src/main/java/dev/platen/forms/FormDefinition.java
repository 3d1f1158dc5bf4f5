package dev.platen.forms;

import dev.platen.forms.input.FieldGroup;
import dev.platen.forms.steps.StepSequence;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One {@code <form>} of a page.
 *
 * @param redirect the redirect target after an accepted submission; null for the page itself
 * @param invalidates the sources that a commit invalidates; null for every SQL source
 * @param timeout the timeout of one MySQL statement; null for {@code platen.forms.timeout}
 */
record FormDefinition(
        String name,
        FieldGroup fields,
        StepSequence steps,
        @Nullable RedirectTemplate redirect,
        @Nullable List<String> invalidates,
        @Nullable Duration timeout) {

    /** The hidden input that identifies the submitted form among those of the page. */
    static final String NAME_FIELD = "_form";

    /** The hidden input that carries the idempotency key. */
    static final String IDEMPOTENCY_KEY_FIELD = "_once";
}
