package dev.platen.site;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.DefinitionReader;
import dev.platen.site.files.ApplicationSnapshot;
import dev.platen.site.files.GenerationFiles;
import dev.platen.site.files.LiveContentFiles;
import dev.platen.site.files.StylesheetHrefCache;
import dev.platen.site.i18n.MessageCatalog;
import dev.platen.site.pages.Navigation;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.PageDefinitionReader;
import dev.platen.site.routing.DefaultStylesheet;
import dev.platen.site.routing.RouteTable;
import dev.platen.site.routing.Router;
import dev.platen.site.routing.RoutesReader;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.XmlCatalog;
import dev.platen.xml.saxon.XmlEngine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.stereotype.Component;

/**
 * Compiles the site directory into a {@link GenerationCandidate}. It continues after an error in order to report all
 * errors.
 */
@Component
public class SiteLoader {

    private static final List<String> DEFINITION_PATHS =
            List.of("site.xml", "navigation.xml", "strings", "pages", "records", "migrations");

    private final SiteDirectory directory;
    private final LiveContentFiles content;
    private final ObjectFactory<XmlEngine> engineFactory;
    private final StylesheetHrefCache stylesheetHrefs = new StylesheetHrefCache();
    private final @Nullable DefaultStylesheet defaultStylesheet;

    SiteLoader(
            SiteDirectory directory,
            LiveContentFiles content,
            ObjectFactory<XmlEngine> engineFactory,
            DefaultStylesheetProperties defaultStylesheet) {
        this.defaultStylesheet = defaultStylesheet.resolveStylesheet(directory);
        this.directory = directory;
        this.content = content;
        this.engineFactory = engineFactory;
    }

    /**
     * Reads the application's files without compiling them.
     *
     * @throws DiagnosticException if the directory cannot be read or exceeds a limit
     */
    public ApplicationSnapshot readSnapshot(@Nullable Generation previous) {
        ApplicationSnapshot previousSnapshot =
                previous == null ? ApplicationSnapshot.EMPTY : previous.files().application();
        return directory.isStatic() ? previousSnapshot : runGuarded(() -> previousSnapshot.reload(directory.root()));
    }

    /**
     * Compiles {@code application}, reusing the unchanged documents and stylesheets of {@code previous}.
     *
     * @throws DiagnosticException if {@code site.xml} is unusable, or the application does not fit in the heap
     */
    public GenerationCandidate loadCandidate(
            ApplicationSnapshot application, @Nullable Generation previous, RefreshCause cause) {
        return runGuarded(() -> compileCandidate(application, previous, cause));
    }

    private static <T> T runGuarded(Supplier<T> action) {
        try {
            return HeapGuard.runTask("site.xml", action);
        } catch (HeapExhaustedException e) {
            throw new DiagnosticException(
                    Diagnostic.inFile(e.getFile(), "the application does not fit in the heap: " + e.getMessage()));
        }
    }

    private GenerationCandidate compileCandidate(
            ApplicationSnapshot application, @Nullable Generation previous, RefreshCause cause) {
        content.invalidateVersions();
        GenerationFiles files = new GenerationFiles(
                application,
                content,
                previous == null ? XmlCatalog.NONE : previous.files().catalog());
        SharedXmlCache xmlCache = previous == null
                        || previous.xmlCache().getEngine().getNamePoolLimiter().isExhausted()
                ? new SharedXmlCache(engineFactory.getObject(), files)
                : previous.xmlCache().createSuccessor(files);
        List<String> catalogPaths = directory.isStatic() ? List.of() : SiteCatalog.readPaths(xmlCache);
        if (!catalogPaths.equals(files.catalog().getPaths())) {
            // Any cached file may have resolved a reference through the previous catalogs.
            files = new GenerationFiles(application, content, new XmlCatalog(catalogPaths));
            xmlCache = new SharedXmlCache(xmlCache.getEngine(), files);
        }
        long number = previous == null ? 1 : previous.number() + 1;
        return directory.isStatic()
                ? loadStaticDirectory(number, files, xmlCache, cause)
                : loadSite(number, files, xmlCache, cause);
    }

    private GenerationCandidate loadStaticDirectory(
            long number, GenerationFiles files, SharedXmlCache xmlCache, RefreshCause cause) {
        SiteSettings settings = SiteSettings.ofStaticDirectory(xmlCache.getEngine());
        MessageCatalog strings = MessageCatalog.none(settings.languages());
        Navigation navigation = new Navigation(null, strings, settings.languages(), xmlCache.getEngine());
        Router router = new Router(RouteTable.none(), xmlCache, stylesheetHrefs, defaultStylesheet);
        Generation generation =
                new Generation(number, true, files, xmlCache, settings, strings, navigation, router, Map.of());
        return new GenerationCandidate(generation, null, Map.of(), new ArrayList<>(), cause);
    }

    private GenerationCandidate loadSite(
            long number, GenerationFiles files, SharedXmlCache xmlCache, RefreshCause cause) {
        ApplicationSnapshot snapshot = files.application();
        List<Diagnostic> diagnostics = new ArrayList<>();
        DEFINITION_PATHS.forEach(definitionPath -> diagnostics.addAll(snapshot.getReadErrors(definitionPath)));
        DefinitionReader reader = new DefinitionReader(xmlCache, diagnostics);

        DefinitionElement site = reader.read("site.xml", "site");
        SiteSettings settings = site == null
                ? SiteSettings.ofStaticDirectory(xmlCache.getEngine())
                : SiteSettings.read(site, xmlCache.getEngine());
        MessageCatalog strings = site == null
                ? MessageCatalog.unknown()
                : MessageCatalog.read(snapshot.listPaths("strings/"), settings.languages(), reader);
        DefinitionElement navigationRoot =
                snapshot.getVersion("navigation.xml") == null ? null : reader.read("navigation.xml", "navigation");
        Navigation navigation = new Navigation(navigationRoot, strings, settings.languages(), xmlCache.getEngine());

        Map<PageDefinition, DefinitionElement> templates = new LinkedHashMap<>();
        Set<String> unreadablePaths = new HashSet<>();
        for (String path : snapshot.listPaths("pages/").stream()
                .filter(PageDefinitionReader::isTemplate)
                .toList()) {
            DefinitionElement template = reader.read(path, "page");
            if (template == null) {
                unreadablePaths.add(path);
            } else {
                templates.put(PageDefinitionReader.read(template, strings), template);
            }
        }
        if (site == null) {
            throw new DiagnosticException(diagnostics);
        }

        SiteCatalog.validateFiles(site, files);
        RouteTable routes = RoutesReader.read(site, settings.languages(), templates, unreadablePaths);
        Router router = new Router(routes, xmlCache, stylesheetHrefs, defaultStylesheet);
        Generation generation =
                new Generation(number, false, files, xmlCache, settings, strings, navigation, router, Map.of());
        diagnostics.addAll(new StylesheetPrecompiler(generation).compileStylesheets(site, templates));
        return new GenerationCandidate(generation, site, templates, diagnostics, cause);
    }
}
