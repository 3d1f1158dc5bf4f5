package dev.platen.site;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.files.GenerationFiles;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.MessageCatalog;
import dev.platen.site.pages.Navigation;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.DefaultStylesheet;
import dev.platen.site.routing.Router;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.PublicUrlResolver;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.SiteUri;
import dev.platen.xml.XmlStylesheetPiParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The application as compiled by one refresh. Immutable, so a request that obtains it once never mixes two versions.
 *
 * <p>Features that depend on this package store their compiled definitions in {@code parts}. Each part is attached by
 * the feature's refresh listener, and is absent if that listener is not active:
 *
 * <ul>
 *   <li>{@code accounts.AccountPolicy}: the account and session settings of {@code site.xml}
 *   <li>{@code database.migration.MigrationSet}: the scripts in {@code migrations/}
 *   <li>{@code records.RecordDefinitions}: the definitions in {@code records/}
 *   <li>{@code forms.SiteForms}: the forms of each page
 *   <li>{@code sources.SiteSources}: the data sources, and each page's data bindings and CSV download
 *   <li>{@code proxy.ProxyRoutes}: the routes to upstream servers
 *   <li>{@code response.ResponsePolicy}: the declared headers, download names, redirect origins and CORS rules
 *   <li>{@code validation.SiteValidations}: the compiled schemas of each {@code <validate>}
 *   <li>{@code render.ResultDocumentPage.Definitions}: the pages that serve a result document
 *   <li>{@code render.DocumentTitles}: the {@code title-select} expressions
 *   <li>{@code uploads.StoredFilePages}: the pages that serve or render an uploaded file
 *   <li>{@code export.ExportedRoutes}: the routes that the {@code export} command enumerates
 * </ul>
 *
 * @param number increases with each refresh; a renderer compares it with that of its own generation
 * @param staticDirectory whether the site has no application and serves only {@code public/}
 * @param files the application snapshot, and the live files of {@code data/} and {@code public/}
 * @param xmlCache the compiled stylesheets and parsed documents
 * @param settings the site-wide settings of {@code site.xml}
 * @param messages the localized strings of {@code strings/}
 * @param navigation the modes, modules and menus of {@code navigation.xml}
 * @param router maps request paths to pages, files and redirects
 * @param parts the parts listed above, by class
 */
public record Generation(
        long number,
        boolean staticDirectory,
        GenerationFiles files,
        SharedXmlCache xmlCache,
        SiteSettings settings,
        MessageCatalog messages,
        Navigation navigation,
        Router router,
        Map<Class<?>, Object> parts) {

    /** Parses {@code rawPath}, the undecoded request path after the context path. */
    public LocalizedPath parsePath(String contextPath, String rawPath, @Nullable String acceptLanguage) {
        return staticDirectory
                ? LocalizedPath.unprefixed(
                        contextPath, rawPath, settings.languages().getDefault())
                : LocalizedPath.of(contextPath, rawPath, acceptLanguage, settings.languages());
    }

    /** Returns the {@linkplain GenerationCandidate#attachPart attached part} of class {@code type}, or null. */
    public <T> @Nullable T getPart(Class<T> type) {
        return type.cast(parts.get(type));
    }

    /**
     * Returns the stylesheets that render {@code page} from the document at {@code source}; empty if none is declared.
     *
     * @param authority supplies {@link PageRequest#authority}; called only if the result depends on it
     */
    public StylesheetChain resolveStylesheetChain(
            PageDefinition page, String source, Supplier<@Nullable String> authority) {
        if (!page.stylesheets().isEmpty()) {
            return new StylesheetChain(page.stylesheets(), FileAccessScope.PAGE);
        }
        String href =
                FileAccessScope.PAGE.includes(source) ? router.stylesheetHrefs().getHref(source, xmlCache) : null;
        if (href != null) {
            String file = SiteFiles.isPublic(source)
                    ? new PublicUrlResolver(
                                    files.getContextPath(),
                                    PublicUrlResolver.hasAuthority(href) ? authority.get() : null)
                            .findFile(href, SiteUri.of(source), path -> files.getVersion(path) != null)
                    : null;
            String stylesheet = file == null ? XmlStylesheetPiParser.resolveStylesheetPath(href, source) : file;
            if (xmlCache.getFiles().getVersion(stylesheet) == null) {
                throw new DiagnosticException(Diagnostic.inFile(
                        source, "xml-stylesheet names \"" + href + "\", but there is no file " + stylesheet));
            }
            return new StylesheetChain(List.of(stylesheet), FileAccessScope.of(source));
        }
        DefaultStylesheet defaultStylesheet =
                page.hasTemplate() ? null : router.findDefaultStylesheet(source, xmlCache);
        if (defaultStylesheet != null) {
            return new StylesheetChain(List.of(defaultStylesheet.path()), FileAccessScope.PUBLIC);
        }
        return new StylesheetChain(page.hasTemplate() ? settings.stylesheets() : List.of(), FileAccessScope.PAGE);
    }

    /** Rewrites the paths in {@code diagnostics} for display: a static directory has no {@code public/} prefix. */
    public List<Diagnostic> toDisplayPaths(List<Diagnostic> diagnostics) {
        if (!staticDirectory) {
            return diagnostics;
        }
        return diagnostics.stream()
                .map(diagnostic -> diagnostic
                        .mapFiles(this::toDisplayPath)
                        .withMessage(diagnostic
                                .message()
                                .replace("only public/", "only the served directory")
                                .replaceAll("(?<![\\w/])public/", "")))
                .toList();
    }

    public String toDisplayPath(String path) {
        return staticDirectory ? path.replaceFirst("^public/", "") : path;
    }

    /** Returns a copy that reads its documents from {@code previewFiles}. The copy is never armed. */
    public Generation withFiles(SiteFiles previewFiles) {
        return new Generation(
                number,
                staticDirectory,
                files,
                xmlCache.createSuccessor(previewFiles),
                settings,
                messages,
                navigation,
                router,
                parts);
    }

    Generation withPart(Object part) {
        Map<Class<?>, Object> extendedParts = new HashMap<>(parts);
        extendedParts.put(part.getClass(), part);
        return new Generation(
                number,
                staticDirectory,
                files,
                xmlCache,
                settings,
                messages,
                navigation,
                router,
                Map.copyOf(extendedParts));
    }

    /** Stylesheets in execution order, and the files that they may read. */
    public record StylesheetChain(List<String> stylesheets, FileAccessScope accessScope) {}
}
