package dev.platen.forms.steps;

import dev.platen.accounts.RequestSecurityContext;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.forms.input.FieldError;
import dev.platen.forms.input.FormValues;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A form's steps, in order. Each runs for all of its items before the next begins. Immutable. */
public final class StepSequence {

    record Step(@Nullable String each, Predicate<FormValues> condition, StepAction action, Diagnostic location) {

        void run(StepContext context, FormValues form) {
            List<FormValues> items = (each == null ? List.of(form) : form.listItems(each))
                    .stream().filter(condition).toList();
            try {
                if (!items.isEmpty()) {
                    action.perform(context, items);
                }
            } catch (FormSqlException failure) {
                throw failure.getKind() == FormSqlException.Kind.BROKEN && context.rowByRow()
                        ? new DiagnosticException(location.withMessage("this step failed: " + failure.getMessage()))
                        : failure;
            }
        }
    }

    private final List<Step> steps;

    StepSequence(List<Step> steps) {
        this.steps = List.copyOf(steps);
    }

    /** Whether any step modifies the site's tables or an account. */
    public boolean hasWrites() {
        return steps.stream().anyMatch(step -> step.action().writes());
    }

    /** Whether any step signs a user in. */
    public boolean signsIn() {
        return steps.stream()
                .anyMatch(step -> step.action() instanceof PasswordAction password
                        && password.kind() != PasswordAction.Kind.CHANGE_PASSWORD);
    }

    /** Whether {@link #prepare} checks or sets a password. */
    public boolean usesPassword() {
        return steps.stream().anyMatch(step -> step.action() instanceof PasswordAction);
    }

    /** Runs the slow work that needs no transaction, and returns the steps to {@link #run} for this submission. */
    public StepSequence prepare(RequestSecurityContext securityContext, FormValues form) {
        return new StepSequence(steps.stream()
                .map(step -> new Step(
                        step.each(), step.condition(), step.action().prepare(securityContext, form), step.location()))
                .toList());
    }

    /**
     * Verifies that a duplicate submission has the password that the original set or provided.
     *
     * @throws FormRejectedException if the password differs
     */
    public void confirmPassword(RequestSecurityContext securityContext, FormValues form) {
        for (Step step : steps) {
            if (step.action() instanceof PasswordAction passwordAction) {
                passwordAction.toResubmitAction().prepare(securityContext, form);
            }
        }
    }

    /**
     * Runs the steps without committing.
     *
     * @throws FormRejectedException with the status of the first step that rejected the submission
     */
    public void run(StepContext context, FormValues form) {
        List<FieldError> errors = new ArrayList<>();
        int status = 0;
        for (Step step : steps) {
            if (status != 0 && !(step.action() instanceof CheckAction)) {
                break;
            }
            try {
                step.run(context, form);
            } catch (FormRejectedException rejection) {
                errors.addAll(rejection.getErrors());
                status = status == 0 ? rejection.getStatus() : status;
                if (!step.action().allowsFurtherChecks()) {
                    break;
                }
            }
        }
        if (status != 0) {
            throw new FormRejectedException(status, errors);
        }
    }
}
