package dev.platen.cli;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.CommandContext;
import dev.platen.headless.OfflineRenderer;
import dev.platen.refresh.RefreshListener;
import dev.platen.render.RenderedPage;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.SourceService;
import dev.platen.validation.DocumentValidation;
import dev.platen.validation.SiteValidations;
import dev.platen.xml.LoadResult;
import dev.platen.xml.formats.TextFormats;
import dev.platen.xml.saxon.CompiledStylesheet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Finds errors in content documents, which a refresh does not check. It is a listener so that it also runs for a site
 * that will be rejected, and collects into {@code diagnostics} so that its errors do not prevent the migration replay.
 */
record DocumentValidator(CommandContext commandContext, List<Diagnostic> diagnostics, List<Diagnostic> warnings)
        implements RefreshListener {

    @Override
    public void validate(GenerationCandidate candidate) {
        Generation generation = candidate.getGeneration();
        OfflineRenderer offlineRenderer = OfflineRenderer.of(generation, commandContext);
        for (String path : listMatchingFiles("public/**", generation)) {
            if (generation.router().isStyled(path)) {
                diagnostics.addAll(findRenderErrors(path, offlineRenderer));
            }
        }
        try {
            diagnostics.addAll(SourceService.findFileProblems(generation));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        diagnostics.addAll(SiteValidations.findFileErrors(generation));
        for (PageDefinition page : candidate.getTemplates().keySet()) {
            String glob = page.getDocumentGlob();
            if (glob != null) {
                List<String> paths = glob.contains("*") ? listMatchingFiles(glob, generation) : List.of(glob);
                // A trailing placeholder supplies the extension, so the glob also matches files that are not XML.
                paths.stream()
                        .filter(path -> !glob.endsWith("*") || TextFormats.hasDocumentExtension(path))
                        .forEach(path -> diagnostics.addAll(findLoadErrors(path, page, generation)));
            }
        }
    }

    private static List<String> listMatchingFiles(String glob, Generation generation) {
        try {
            return generation.files().content().listFiles(glob, Integer.MAX_VALUE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A styled document needs no data, so it is rendered, which finds more errors than compiling does. */
    private List<Diagnostic> findRenderErrors(String path, OfflineRenderer offlineRenderer) {
        PageDefinition page = PageDefinition.ofDocument(path);
        List<Diagnostic> diagnostics = findLoadErrors(path, page, offlineRenderer.generation());
        try {
            if (diagnostics.isEmpty()) {
                RenderedPage rendered = offlineRenderer.render(
                        new RouteTarget.ToPage(page, Map.of()), offlineRenderer.parsePath("/", null), Map.of());
                warnings.addAll(offlineRenderer
                        .generation()
                        .toDisplayPaths(rendered.getDependencies().recoveries()));
                Generation generation = offlineRenderer.generation();
                warnings.addAll(generation.toDisplayPaths(Latin1DifferenceFinder.findDifferences(
                        path, rendered.getDependencies().contentFiles(), generation.files())));
            }
            return diagnostics;
        } catch (DiagnosticException e) {
            return e.getDiagnostics();
        }
    }

    private List<Diagnostic> findLoadErrors(String path, PageDefinition page, Generation generation) {
        List<Diagnostic> diagnostics =
                new ArrayList<>(generation.xmlCache().getDocument(path).diagnostics());
        DocumentValidation validation = SiteValidations.findValidation(generation, page);
        if (diagnostics.isEmpty() && validation != null && !validation.continuesOnError()) {
            diagnostics.addAll(SiteValidations.findErrors(path, validation, generation));
        }
        try {
            Generation.StylesheetChain chain = generation.resolveStylesheetChain(page, path, () -> null);
            // The refresh has already compiled the stylesheets that the page or site.xml names.
            if (page.stylesheets().isEmpty()
                    && !chain.stylesheets().equals(generation.settings().stylesheets())) {
                for (String stylesheet : chain.stylesheets()) {
                    LoadResult<CompiledStylesheet> result =
                            generation.xmlCache().getStylesheet(stylesheet, chain.accessScope());
                    diagnostics.addAll(result.diagnostics());
                    if (result.value() != null) {
                        warnings.addAll(generation.toDisplayPaths(result.value().warnings()));
                    }
                }
            }
        } catch (DiagnosticException e) {
            diagnostics.addAll(e.getDiagnostics());
        }
        return generation.toDisplayPaths(diagnostics);
    }
}
