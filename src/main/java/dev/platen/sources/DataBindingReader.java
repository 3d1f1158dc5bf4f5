package dev.platen.sources;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.sources.csv.CsvDownloadDefinition;
import dev.platen.sources.loader.FileSourceLoader;
import dev.platen.sources.sql.SqlParameterResolver;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the data bindings of a candidate's pages, and validates that each page declares its sources' parameters. */
final class DataBindingReader {

    private final SourceReader sources;
    private final SourceProperties limits;

    DataBindingReader(SourceReader sources, SourceProperties limits) {
        this.sources = sources;
        this.limits = limits;
    }

    SiteSources read(DefinitionElement site, GenerationCandidate candidate) {
        Map<String, CachedSource> byName = sources.readSources();
        Map<String, DataBinding> siteWide = readBindings(site);
        Map<String, List<DataBinding>> data = new HashMap<>();
        Map<String, CsvDownloadDefinition> downloads = new HashMap<>();
        candidate.getTemplates().forEach((page, template) -> {
            DefinitionElement csv = template.getChild("csv");
            if (csv == null) {
                List<DataBinding> bindings = readPageBindings(page, template, siteWide);
                bindings.forEach(binding -> validateRouteSegments(binding, page, site));
                data.put(page.file(), bindings);
                return;
            }
            template.getChildren("data")
                    .forEach(unused -> unused.report("a page with <csv> renders nothing, so it takes no <data>"));
            CachedSource source = sources.findSource(csv.getAttribute("source"), csv);
            if (source != null) {
                CsvDownloadDefinition download = CsvDownloadDefinition.read(
                        csv, source, candidate.getGeneration().messages());
                validateParameters(source, page, csv);
                page.requireSingleValues(download.filename().getNames(), "filename", csv);
                requireDeclared(download.filename().getNames(), "filename", page, csv);
                downloads.put(page.file(), download);
            }
        });
        return new SiteSources(Collections.unmodifiableMap(byName), Map.copyOf(data), Map.copyOf(downloads));
    }

    private Map<String, DataBinding> readBindings(DefinitionElement parent) {
        Map<String, DataBinding> bindings = new LinkedHashMap<>();
        for (DefinitionElement data : parent.getChildren("data")) {
            CachedSource source = sources.findSource(data.getAttribute("source"), data);
            DataBinding binding = source == null ? null : DataBinding.read(data, source, limits);
            if (binding != null && bindings.putIfAbsent(binding.name(), binding) != null) {
                data.report("another <data> is already $" + binding.name() + "; give one of them a name");
            }
        }
        return bindings;
    }

    /** A route's <code>{*name}</code> starts with a slash, so it never fits the <code>{name}</code> of a file's path. */
    private static void validateRouteSegments(DataBinding binding, PageDefinition page, DefinitionElement site) {
        if (binding.source().loader() instanceof FileSourceLoader file) {
            site.getChildren("route").stream()
                    .filter(route -> page.file().equals(route.getPath("page")))
                    .forEach(route -> file.path().validateRoute("the file of $" + binding.name(), route));
        }
    }

    /** A page's binding overrides a site-wide binding of the same name. */
    private List<DataBinding> readPageBindings(
            PageDefinition page, DefinitionElement template, Map<String, DataBinding> siteWide) {
        Map<String, DataBinding> bindings = new LinkedHashMap<>(siteWide);
        bindings.putAll(readBindings(template));
        for (DataBinding binding : bindings.values()) {
            DefinitionElement element = template.getChildren("data").stream()
                    .filter(data -> binding.name()
                            .equals(data.getAttribute(data.getAttribute("name") == null ? "source" : "name")))
                    .findFirst()
                    .orElse(template);
            if (page.declaresParameter(binding.name())) {
                element.report(
                        "a <param> and a <data> would both be $" + binding.name() + "; give the <data> another name");
            }
            validateParameters(binding.source(), page, element);
        }
        return List.copyOf(bindings.values());
    }

    private static void validateParameters(CachedSource source, PageDefinition page, DefinitionElement element) {
        String referrer = "the source \"" + source + "\"";
        requireDeclared(source.parameters(), referrer, page, element);
        page.requireSingleValues(source.loader().getSingleValueParameterNames(), referrer, element);
    }

    private static void requireDeclared(
            List<String> names, String referrer, PageDefinition page, DefinitionElement element) {
        List<String> declared =
                page.parameters().stream().map(ParameterDefinition::name).toList();
        for (String name : names) {
            if (!SqlParameterResolver.isSupplied(name) && !declared.contains(name)) {
                element.report("%s uses the parameter \"%s\", but this page has no <param> of that name%s"
                        .formatted(referrer, name, NameSuggester.suggest(name, declared)));
            }
        }
    }
}
