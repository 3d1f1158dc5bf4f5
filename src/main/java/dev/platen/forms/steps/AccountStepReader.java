package dev.platen.forms.steps;

import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.AccountPolicy;
import dev.platen.accounts.credentials.AccountException;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.forms.input.FieldDefinitionBuilder;
import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.VariableScope;
import dev.platen.site.definition.DefinitionElement;
import java.util.Objects;

/** Reads one step that changes the user's account or session state. */
record AccountStepReader(DefinitionElement step, AccountPolicy policy, VariableScope scope) {

    StepAction readPasswordAction(PasswordAction.Kind kind) {
        requireAccounts();
        if (kind == PasswordAction.Kind.SIGN_UP && policy.enabled() && !policy.signUpAllowed()) {
            step.report("sign-up is disabled; set sign-up=\"true\" on <accounts> in site.xml");
        }
        boolean changing = kind == PasswordAction.Kind.CHANGE_PASSWORD;
        return new PasswordAction(
                kind,
                changing ? readFieldName("current", true) : readFieldName("name", false),
                readFieldName("password", true));
    }

    /** Returns the field name in {@code attribute}, which defaults to the name of the attribute. */
    private String readFieldName(String attribute, boolean isPassword) {
        String name = requireNonNullElse(step.getAttribute(attribute), attribute);
        FieldDefinitionBuilder field = scope.findField(name);
        if (field == null) {
            step.report("<%s> needs <field name=\"%s\"/>, or %s=\"…\" to name another%s"
                    .formatted(step.getName(), name, attribute, NameSuggester.suggest(name, scope.getVisibleNames())));
        } else {
            field.bindToAccountStep(isPassword);
        }
        return name;
    }

    StepAction readSignOut() {
        requireAccounts();
        return (context, items) -> {
            context.transaction().begin();
            context.securityContext().signOut();
        };
    }

    /** Reads {@code <remember>}, or {@code <forget>}, which sets the state to null. */
    StepAction readSetState() {
        String name = requireNonNullElse(step.getAttribute("name"), "");
        if (!name.isEmpty() && !policy.stateNames().contains(name)) {
            step.report("site.xml has no <state name=\"" + name + "\"/>"
                    + NameSuggester.suggest(name, policy.stateNames()));
        }
        String constant = step.getAttribute("value");
        String from = step.getName().equals("forget") || constant != null
                ? null
                : requireNonNullElse(step.getAttribute("from"), name);
        if (from != null) {
            scope.referenceSingleValue(from, step);
        } else if (step.getAttribute("from") != null) {
            step.report("specify from or value, not both");
        }
        return (context, items) -> {
            FormValues form = items.get(0);
            context.transaction().begin();
            try {
                context.securityContext()
                        .setState(name, from == null ? constant : Objects.toString(form.get(from), null));
            } catch (AccountException rejection) {
                throw PasswordAction.toFormException(rejection, from == null ? "" : form.getInputName(from));
            }
        };
    }

    private void requireAccounts() {
        if (!policy.enabled()) {
            step.report("<" + step.getName() + "> needs <accounts> in site.xml");
        }
    }
}
