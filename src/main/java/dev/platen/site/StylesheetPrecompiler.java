package dev.platen.site;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.PageDefinition;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.saxon.CompiledStylesheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.s9api.QName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/**
 * Compiles the stylesheets of all pages before arming, so that no request waits for a compilation or hits a compile
 * error.
 */
final class StylesheetPrecompiler {

    private static final Logger log = LoggerFactory.getLogger(StylesheetPrecompiler.class);

    private static final QName STRING_FUNCTION = new QName("urn:platen", "string");

    /** The number of documents per page whose {@code xml-stylesheet} instruction is read. */
    private static final int MAX_SAMPLED_DOCUMENTS = 1_000;

    private final Generation generation;
    private final Set<String> requiredStylesheets = new LinkedHashSet<>();

    StylesheetPrecompiler(Generation generation) {
        this.generation = generation;
    }

    List<Diagnostic> compileStylesheets(DefinitionElement site, Map<PageDefinition, DefinitionElement> templates) {
        requireStylesheets(generation.settings().stylesheets(), site);
        templates.forEach((page, template) -> {
            if (!template.getChildren("csv").isEmpty()
                    || !template.getChildren("download").isEmpty()) {
                return; // A download is never rendered.
            }
            requireStylesheets(page.stylesheets(), template);
            checkDocumentExists(page.document(), template);
            String documentGlob = page.getDocumentGlob();
            if (page.stylesheets().isEmpty() && documentGlob != null) {
                requireDocumentStylesheets(page, documentGlob, template);
            } else if (page.stylesheets().isEmpty()
                    && generation.settings().stylesheets().isEmpty()) {
                template.report("no stylesheet renders this page; name one here, or on <site> for all pages");
            }
        });
        return HeapGuard.loadInParallel(requiredStylesheets, this::compileStylesheet);
    }

    /** A missing content file only logs a warning, since it may be added later. It is usually a misspelled name. */
    private void checkDocumentExists(@Nullable String document, DefinitionElement template) {
        if (document == null || document.contains("{") || generation.files().getVersion(document) != null) {
            return;
        }
        if (SiteFiles.isContent(document)) {
            log.warn(
                    "{}",
                    template.createDiagnostic(
                            "there is no file " + document + " within the site, so this page is a 404"));
        } else if (FileAccessScope.PAGE.includes(document)) {
            generation
                    .xmlCache()
                    .getDocument(document)
                    .diagnostics()
                    .forEach(diagnostic -> template.report(diagnostic.message()));
        }
    }

    private void requireStylesheets(List<String> stylesheets, DefinitionElement element) {
        for (String path : stylesheets) {
            if (!FileAccessScope.PAGE.includes(path)) {
                String conventionalPath = "xsl/" + StringUtils.getFilename(path);
                String hint = generation.files().getVersion(conventionalPath) == null
                        ? ""
                        : "; paths start at the site's root, as in " + conventionalPath;
                element.report("stylesheet " + FileAccessScope.PAGE.describeDenial(path) + hint);
            } else if (generation.files().getVersion(path) == null) {
                generation
                        .xmlCache()
                        .getStylesheet(path, FileAccessScope.PAGE)
                        .diagnostics()
                        .forEach(diagnostic -> element.report(diagnostic.message()));
            } else {
                requiredStylesheets.add(path);
            }
        }
    }

    /** Only an application stylesheet can reject a refresh, because content files are not part of the snapshot. */
    private void requireDocumentStylesheets(PageDefinition page, String glob, DefinitionElement template) {
        for (String source : listDocuments(glob, template)) {
            try {
                generation.resolveStylesheetChain(page, source, () -> null).stylesheets().stream()
                        .filter(path ->
                                !SiteFiles.isContent(path) && generation.files().getVersion(path) != null)
                        .forEach(requiredStylesheets::add);
            } catch (DiagnosticException outsideScope) {
                // The error is reported when the document is rendered.
            }
        }
    }

    private List<String> listDocuments(String glob, DefinitionElement template) {
        if (glob.indexOf('*') < 0) {
            return List.of(glob);
        }
        try {
            return generation.files().content().listFiles(glob, MAX_SAMPLED_DOCUMENTS);
        } catch (IOException e) {
            template.report(String.valueOf(e.getMessage()));
            return List.of();
        }
    }

    private List<Diagnostic> compileStylesheet(String path) {
        LoadResult<CompiledStylesheet> result = generation.xmlCache().getStylesheet(path, FileAccessScope.PAGE);
        CompiledStylesheet stylesheet = result.value();
        if (stylesheet == null) {
            return result.diagnostics();
        }
        List<Diagnostic> diagnostics = new ArrayList<>();
        for (CompiledStylesheet.LiteralCall call : stylesheet.literalCalls()) {
            if (call.function().equals(STRING_FUNCTION)) {
                generation
                        .messages()
                        .requireKey(
                                call.argument(),
                                message -> diagnostics.add(call.location().withMessage(message)));
            }
        }
        return diagnostics;
    }
}
