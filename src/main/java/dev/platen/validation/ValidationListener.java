package dev.platen.validation;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.PageDefinition;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileDependency;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.saxon.NamePoolLimiter;
import dev.platen.xml.saxon.XmlEngine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads the {@code <validate>} elements and compiles their schemas, so that an invalid schema rejects the refresh. */
@Component
class ValidationListener implements RefreshListener {

    private enum OnError {
        REJECT,
        CONTINUE
    }

    private record CachedSchema(CompiledSchema schema, XmlEngine engine, List<FileDependency> dependencies) {

        boolean isCurrent(Generation generation) {
            return engine.equals(generation.xmlCache().getEngine())
                    && FileDependency.allCurrent(dependencies, generation.files());
        }
    }

    /** The schemas of the last candidate, by path. Refreshes never run concurrently. */
    private Map<String, CachedSchema> cachedSchemas = Map.of();

    @Override
    public RefreshOrder getOrder() {
        return RefreshOrder.VALIDATION;
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        Map<String, CachedSchema> schemas = new HashMap<>();
        Map<String, DocumentValidation> pages = new HashMap<>();
        Map<Diagnostic, DocumentValidation> fields = new HashMap<>();
        candidate.getTemplates().forEach((page, template) -> {
            template.getChildren("form").stream()
                    .flatMap(ValidationListener::findFieldsWithSchema)
                    .forEach(
                            field -> fields.put(field.createDiagnostic(""), readValidation(field, candidate, schemas)));
            DefinitionElement element = template.getChild("validate");
            if (element != null) {
                checkPage(page, template, element);
                pages.put(page.file(), readValidation(element, candidate, schemas));
            }
        });
        List<SiteValidations.GlobValidation> globs = new ArrayList<>();
        DefinitionElement site = candidate.getSiteDefinition();
        for (DefinitionElement element : site == null ? List.<DefinitionElement>of() : site.getChildren("validate")) {
            String glob = element.getPath("glob");
            DocumentValidation validation = readValidation(element, candidate, schemas);
            if (glob != null && SiteFiles.isContent(glob)) {
                globs.add(new SiteValidations.GlobValidation(glob, validation));
            } else if (glob != null) {
                element.report("glob=\"" + glob + "\" must start with data/ or public/");
            }
        }
        cachedSchemas = schemas;
        candidate.attachPart(new SiteValidations(Map.copyOf(pages), List.copyOf(globs), Map.copyOf(fields)));
    }

    private static Stream<DefinitionElement> findFieldsWithSchema(DefinitionElement group) {
        return Stream.concat(
                group.getChildren("field").stream().filter(field -> field.getAttribute("schema") != null),
                group.getChildren("repeat").stream().flatMap(ValidationListener::findFieldsWithSchema));
    }

    private static void checkPage(PageDefinition page, DefinitionElement template, DefinitionElement element) {
        if (!template.getChildren("csv").isEmpty()) {
            element.report("a page with <csv> has no source document to validate");
        }
        boolean hasDataOfThatName = template.getChildren("data").stream()
                .anyMatch(data -> ValidationReport.PARAMETER.equals(
                        data.getAttribute(data.getAttribute("name") == null ? "source" : "name")));
        if (hasDataOfThatName || page.declaresParameter(ValidationReport.PARAMETER)) {
            element.report("<validate> supplies $validation, so no <param> or <data> of this page can have that name");
        }
    }

    private DocumentValidation readValidation(
            DefinitionElement element, GenerationCandidate candidate, Map<String, CachedSchema> schemas) {
        List<CompiledSchema> compiled = new ArrayList<>();
        for (String path : element.getPaths("schema")) {
            try {
                compiled.add(
                        schemas.computeIfAbsent(path, unused -> loadSchema(path, element, candidate.getGeneration()))
                                .schema());
            } catch (DiagnosticException e) {
                e.getDiagnostics().forEach(candidate::report);
            } catch (HeapExhaustedException e) {
                candidate.report(Diagnostic.inFile(path, "the schema does not fit in the heap: " + e.getMessage()));
            }
        }
        return new DocumentValidation(
                element.createDiagnostic(""),
                List.copyOf(compiled),
                element.getEnum("on-error", OnError.class) == OnError.CONTINUE);
    }

    private CachedSchema loadSchema(String path, DefinitionElement element, Generation generation) {
        CachedSchema cached = cachedSchemas.get(path);
        if (cached != null && cached.isCurrent(generation)) {
            return cached;
        }
        if (!path.startsWith(SchemaModules.DIRECTORY)) {
            throw new DiagnosticException(
                    element.createDiagnostic("the schema \"" + path + "\" must be in " + SchemaModules.DIRECTORY));
        }
        DependencyRecorder files = new DependencyRecorder(generation.files());
        try {
            files.open(path).close();
        } catch (IOException e) {
            throw new DiagnosticException(element.createDiagnostic(String.valueOf(e.getMessage())));
        }
        CompiledSchema schema = HeapGuard.runTask(
                path,
                () -> NamePoolLimiter.runUnlimited(
                        () -> compileSchema(new SchemaModules(path, files), element, generation)));
        return new CachedSchema(schema, generation.xmlCache().getEngine(), files.getDependencies());
    }

    private static CompiledSchema compileSchema(
            SchemaModules modules, DefinitionElement element, Generation generation) {
        String path = modules.getPath();
        return switch (path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "xsd" -> XsdSchema.compile(modules);
            case "rng" -> RelaxNgSchema.compile(modules, false);
            case "rnc" -> RelaxNgSchema.compile(modules, true);
            case "sch" ->
                SchematronSchema.compile(modules, generation.xmlCache().getEngine(), generation.files());
            default ->
                throw new DiagnosticException(
                        element.createDiagnostic("the schema \"" + path + "\" must end in .xsd, .rng, .rnc or .sch"));
        };
    }
}
