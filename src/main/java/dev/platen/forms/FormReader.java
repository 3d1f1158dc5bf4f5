package dev.platen.forms;

import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.AccountPolicy;
import dev.platen.database.ConditionalOnDatabase;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.database.DatabaseVendor;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.VariableScope;
import dev.platen.forms.steps.StepReader;
import dev.platen.forms.steps.StepSequence;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.sources.SourceService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads and validates the forms of every page. Runs after the listeners that read records and accounts. */
@Component
@ConditionalOnDatabase
class FormReader implements RefreshListener {

    /** The variable that contains the submission time, in UTC. */
    static final String NOW = "now";

    private final DatabaseVendor vendor;
    private final DatabaseAccessMode accessMode;

    FormReader(DatabaseVendor vendor, DatabaseAccessMode accessMode) {
        this.accessMode = accessMode;
        this.vendor = vendor;
    }

    @Override
    public RefreshOrder getOrder() {
        return RefreshOrder.FORMS;
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        Map<String, List<FormDefinition>> byPage = new HashMap<>();
        candidate.getTemplates().forEach((page, template) -> {
            if (!template.getChildren("form").isEmpty()) {
                byPage.put(page.file(), readForms(page, template, candidate));
            }
        });
        candidate.attachPart(new SiteForms(Map.copyOf(byPage)));
    }

    private List<FormDefinition> readForms(
            PageDefinition page, DefinitionElement template, GenerationCandidate candidate) {
        if (page.maxAge() != null) {
            template.report("a page with a form is never cached; leave max-age out");
        }
        if (!template.getChildren("csv").isEmpty()
                || candidate.getGeneration().router().routes().isErrorPage(page)) {
            template.report("a download or an error page cannot contain a form");
        }
        Set<String> providedNames = new HashSet<>(Set.of("lang", "user", NOW, FormValues.NEW_TOKEN));
        AccountPolicy.of(candidate.getGeneration())
                .stateNames()
                .forEach(name -> providedNames.add(ParameterDefinition.STATE_PREFIX + name));
        Set<String> multipleNames = new HashSet<>();
        for (ParameterDefinition parameter : page.parameters()) {
            if (parameter.name().equals(NOW) || parameter.name().equals(FormValues.NEW_TOKEN)) {
                template.report("on a page with a form, no <param> can be called \"" + parameter.name() + "\"");
            }
            if (parameter.binding() == ParameterDefinition.Binding.MULTIPLE) {
                multipleNames.add(parameter.name());
            } else {
                providedNames.add(parameter.name());
            }
        }
        List<DefinitionElement> definitions = template.getChildren("form");
        template.getChildrenByKey("form", "name");
        List<FormDefinition> forms = new ArrayList<>();
        for (DefinitionElement form : definitions) {
            if (definitions.size() > 1 && form.getAttribute("name") == null) {
                form.report("each of a page's forms needs a name, since there are several");
            }
            forms.add(readForm(form, providedNames, multipleNames, candidate));
        }
        return List.copyOf(forms);
    }

    private FormDefinition readForm(
            DefinitionElement form,
            Set<String> providedNames,
            Set<String> multipleNames,
            GenerationCandidate candidate) {
        VariableScope scope = VariableScope.of(
                form, providedNames, multipleNames, candidate.getGeneration().messages());
        StepSequence steps = new StepReader(candidate.getGeneration(), vendor, accessMode == DatabaseAccessMode.REPLAY)
                .read(form, scope);
        RedirectTemplate redirect = RedirectTemplate.read(form, scope);
        return new FormDefinition(
                requireNonNullElse(form.getAttribute("name"), "form"),
                scope.buildGroup(),
                steps,
                redirect,
                readInvalidatedSources(form, steps, candidate),
                readTimeout(form));
    }

    private static @Nullable Duration readTimeout(DefinitionElement form) {
        Duration timeout = form.getDuration("timeout");
        if (timeout != null && !FormProperties.isValidTimeout(timeout)) {
            form.report("timeout must be " + FormProperties.TIMEOUT_RANGE);
        }
        return timeout;
    }

    private static @Nullable List<String> readInvalidatedSources(
            DefinitionElement form, StepSequence steps, GenerationCandidate candidate) {
        if (form.getNode().attribute("invalidates") == null) {
            return steps.hasWrites() ? null : List.of();
        }
        Set<String> sources = SourceService.getDeclaredNames(candidate);
        List<String> names = form.getTokens("invalidates");
        names.stream()
                .filter(name -> !sources.contains(name))
                .forEach(name ->
                        form.report("no source \"" + name + "\" in site.xml" + NameSuggester.suggest(name, sources)));
        return names;
    }
}
