package dev.platen.forms.steps;

import dev.platen.accounts.RequestSecurityContext;
import dev.platen.forms.input.FormValues;
import java.util.List;

/** The action of one step. The actions in a form definition are immutable. */
interface StepAction {

    /**
     * Performs the action for each of {@code items}, which is not empty.
     *
     * @throws FormRejectedException if the submission must be rejected
     */
    void perform(StepContext context, List<FormValues> items);

    /** Runs the slow work that needs no transaction, once per submission. Returns the action to perform. */
    default StepAction prepare(RequestSecurityContext securityContext, FormValues form) {
        return this;
    }

    /** Whether it modifies the site's tables, so that a duplicate submission must not repeat it. */
    default boolean writes() {
        return false;
    }

    /** Whether directly following checks still run after this one rejects, so that all errors are reported together. */
    default boolean allowsFurtherChecks() {
        return false;
    }
}
