package dev.platen.forms.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.MessageCatalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The variables that a step may reference: the definition-time counterpart of {@link FormValues}. A field never shares
 * its name with a variable that the user must not set.
 */
public final class VariableScope {

    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,49}");
    private static final int DEFAULT_MAX_ITEMS = 100;
    private static final int MAX_DEPTH = 4;

    private final DefinitionElement definition;
    private final @Nullable VariableScope parent;
    private final Map<String, FieldDefinitionBuilder> fields = new LinkedHashMap<>();
    private final Map<String, VariableScope> repeats = new LinkedHashMap<>();
    private final Set<String> providedNames = new HashSet<>();

    /** The page's {@code multiple} parameters. Only the root scope has any. */
    private final Set<String> multipleParameterNames = new HashSet<>();

    // This and the next two collections are shared by all scopes of the form.
    private final Map<String, VariableScope> loopScopes;
    private final Set<String> declaredNames;
    private final List<String> unwrittenColumns;

    private VariableScope(DefinitionElement definition, @Nullable VariableScope parent, Set<String> providedNames) {
        this.definition = definition;
        this.parent = parent;
        this.providedNames.addAll(providedNames);
        this.loopScopes = parent == null ? new LinkedHashMap<>() : parent.loopScopes;
        this.declaredNames = parent == null ? new HashSet<>() : parent.declaredNames;
        this.unwrittenColumns = parent == null ? new ArrayList<>() : parent.unwrittenColumns;
    }

    /**
     * Reads the fields and repeats of {@code form}.
     *
     * @param providedNames the variables that Platen and the page provide
     * @param multipleParameterNames the page's {@code multiple} parameters, each of which a field of its name hides
     */
    public static VariableScope of(
            DefinitionElement form,
            Set<String> providedNames,
            Set<String> multipleParameterNames,
            MessageCatalog messages) {
        VariableScope scope = new VariableScope(form, null, providedNames);
        scope.multipleParameterNames.addAll(multipleParameterNames);
        scope.declareChildren(messages, 0);
        return scope;
    }

    private void declareChildren(MessageCatalog messages, int depth) {
        definition.getChildrenByKey("field", "name").forEach((name, field) -> {
            declareName(name, field, messages);
            FieldDefinitionBuilder builder = new FieldDefinitionBuilder(field);
            fields.put(name, builder);
            if (builder.isMultiple()) {
                createLoopScope(name, field, Set.of(FormValues.POSITION)).fields.put(name, builder);
            }
        });
        definition.getChildrenByKey("repeat", "name").forEach((name, repeat) -> {
            declareName(name, repeat, messages);
            if (fields.containsKey(name)) {
                repeat.report("a field is already named \"" + name + "\"");
            } else if (depth == MAX_DEPTH) {
                repeat.report("repeats nest " + MAX_DEPTH + " deep at most");
            }
            VariableScope items = createLoopScope(name, repeat, Set.of(FormValues.POSITION, FormValues.INDEX));
            repeats.put(name, items);
            items.declareChildren(messages, depth + 1);
        });
    }

    private void declareName(String name, DefinitionElement element, MessageCatalog messages) {
        validateName(name, element);
        declaredNames.add(name);
        FieldError.validateMessageKey(element, messages);
    }

    private void validateName(String name, DefinitionElement element) {
        if (!NAME.matcher(name).matches()) {
            element.report("\"" + name
                    + "\" is not a valid name; use up to 50 of A to Z, digits and _, starting with a letter");
        }
        for (VariableScope scope = this; scope != null; scope = scope.parent) {
            if (scope.providedNames.contains(name)) {
                element.report(
                        "\"" + name + "\" is taken by Platen, a <param> or an earlier step; choose another name");
            }
        }
    }

    private VariableScope createLoopScope(String name, DefinitionElement element, Set<String> itemValues) {
        VariableScope items = new VariableScope(element, this, itemValues);
        if (loopScopes.putIfAbsent(name, items) != null) {
            element.report("another repeat or multi-valued field of this form is named \"" + name + "\"");
        }
        return items;
    }

    /** Returns the item scope that the step's {@code each} attribute names, or else this scope. */
    public VariableScope resolveStepScope(DefinitionElement step) {
        String each = step.getAttribute("each");
        if (each != null && !loopScopes.containsKey(each)) {
            step.report("each=\"%s\" names no repeat and no field with several values%s"
                    .formatted(each, NameSuggester.suggest(each, loopScopes.keySet())));
        }
        VariableScope scope = loopScopes.getOrDefault(each, this);
        if (scope.isMultiValueItem()) {
            scope.markFieldsUsed();
        }
        return scope;
    }

    private boolean isMultiValueItem() {
        return definition.getName().equals("field");
    }

    /** Defines a variable that {@code step} provides to subsequent steps. */
    public void defineValue(String name, DefinitionElement step) {
        validateName(name, step);
        if (declaredNames.contains(name)) {
            step.report("\"" + name + "\" is the name of a field, so a user could set it; choose another name");
        }
        providedNames.add(name);
    }

    /** Records that {@code element} reads the variable {@code name}, and reports it if undefined in this scope. */
    public void referenceValue(String name, DefinitionElement element) {
        FieldDefinitionBuilder field = findField(name);
        if (field != null) {
            field.addReader(element);
        } else if (isMultipleParameter(name)) {
            element.report(
                    "the parameter \"%s\" is multiple; a step can use it only in SQL, as IN (:%1$s) or :%1$s IS NULL"
                            .formatted(name));
        } else if (!getVisibleNames().contains(name)) {
            element.report("there is no value \"%s\" here%s"
                    .formatted(
                            name,
                            declaredNames.contains(name)
                                    ? "; it is inside a repeat, which each must name"
                                    : NameSuggester.suggest(name, getVisibleNames())));
        }
    }

    /** Like {@link #referenceValue}, but also reports a multi-valued variable. */
    public void referenceSingleValue(String name, DefinitionElement element) {
        referenceValue(name, element);
        VariableScope owner = findDeclaringScope(name);
        FieldDefinitionBuilder field = findField(name);
        if (owner != null && field != null && field.isMultiple() && !owner.isMultiValueItem()) {
            element.report("\"%s\" has several values; add each=\"%1$s\" to the step".formatted(name));
        }
    }

    /** Whether {@code name} is a {@code multiple} parameter of the page, which no other variable hides. */
    public boolean isMultipleParameter(String name) {
        if (declaredNames.contains(name) || providedNames.contains(name)) {
            return false;
        }
        return parent == null ? multipleParameterNames.contains(name) : parent.isMultipleParameter(name);
    }

    /** Whether {@code name} is a field or repeat to which an error can be attached. */
    public boolean hasInput(String name) {
        return findDeclaringScope(name) != null;
    }

    public @Nullable FieldDefinitionBuilder findField(String name) {
        VariableScope owner = findDeclaringScope(name);
        return owner == null ? null : owner.fields.get(name);
    }

    /** Whether this scope, rather than an ancestor, declares the field. */
    public boolean declaresField(String name) {
        return fields.containsKey(name);
    }

    /** Records a column that no field is bound to, as a suggestion for a misspelled field name. */
    public void addUnwrittenColumn(String column) {
        unwrittenColumns.add(column);
    }

    /** Marks this scope's fields as used, for example to avoid follow-up errors after an invalid step. */
    public void markFieldsUsed() {
        fields.values().forEach(FieldDefinitionBuilder::markUsed);
    }

    private @Nullable VariableScope findDeclaringScope(String name) {
        if (fields.containsKey(name) || repeats.containsKey(name)) {
            return this;
        }
        return parent == null || providedNames.contains(name) ? null : parent.findDeclaringScope(name);
    }

    public Set<String> getVisibleNames() {
        Set<String> names = parent == null ? new TreeSet<>() : parent.getVisibleNames();
        names.addAll(providedNames);
        names.addAll(fields.keySet());
        names.addAll(repeats.keySet());
        return names;
    }

    /** Builds the field definitions, after all steps are read. */
    public FieldGroup buildGroup() {
        Map<String, FieldDefinition> definitions = new LinkedHashMap<>();
        fields.forEach(
                (name, builder) -> definitions.put(name, builder.build(findSameAsField(builder), unwrittenColumns)));
        int min = requireNonNullElse(definition.getInteger("min", 0, 100_000), 0);
        int max = requireNonNullElse(
                definition.getInteger("max", Math.max(min, 1), 100_000), Math.max(min, DEFAULT_MAX_ITEMS));
        return new FieldGroup(
                parent == null ? "" : requireNonNull(definition.getAttribute("name")),
                Collections.unmodifiableMap(definitions),
                repeats.values().stream().map(VariableScope::buildGroup).toList(),
                min,
                max,
                definition.getAttribute("message"));
    }

    private @Nullable FieldDefinitionBuilder findSameAsField(FieldDefinitionBuilder builder) {
        String name = builder.getSameAs();
        if (name != null && !fields.containsKey(name)) {
            builder.getDefinition()
                    .report("same-as names no sibling field" + NameSuggester.suggest(name, fields.keySet()));
        }
        return name == null ? null : fields.get(name);
    }
}
