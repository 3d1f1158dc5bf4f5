package dev.platen.forms.steps;

import dev.platen.accounts.RequestSecurityContext;
import dev.platen.ids.GlobalIds;

/**
 * The context of one attempt at a form's steps.
 *
 * @param rowByRow whether inserts run unbatched, to identify the row on which an earlier attempt failed
 */
public record StepContext(
        BatchingTransaction transaction, GlobalIds ids, RequestSecurityContext securityContext, boolean rowByRow) {}
