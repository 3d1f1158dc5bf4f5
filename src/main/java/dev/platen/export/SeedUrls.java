package dev.platen.export;

import static java.util.Objects.requireNonNullElse;

import dev.platen.cache.LoadException;
import dev.platen.headless.CommandContext;
import dev.platen.headless.OfflineRenderer;
import dev.platen.render.ResultDocumentPage;
import dev.platen.site.Generation;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTable;
import dev.platen.site.routing.Router;
import dev.platen.sources.SourceService;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.util.StringUtils;

/** The decoded paths at which the crawl starts: pages, enumerated routes, redirects and public files. */
record SeedUrls(OfflineRenderer offlineRenderer, CommandContext commandContext, ExportReport report) {

    /** Pages precede files, as in routing. */
    List<String> collectPaths() throws IOException {
        Generation generation = offlineRenderer.generation();
        RouteTable routes = generation.router().routes();
        SupportedLanguages languages = generation.settings().languages();
        List<String> enumerated = enumerateRoutePaths();
        List<String> paths = new ArrayList<>();
        for (String language : languages.getTags()) {
            String prefix = language.equals(languages.getDefault()) ? "" : "/" + language;
            routes.getPagePaths().keySet().forEach(path -> paths.add(prefix + LocalizedPath.unescape(path)));
            enumerated.forEach(path -> paths.add(prefix + path));
            routes.getRedirectPaths().forEach(path -> paths.add(prefix + LocalizedPath.unescape(path)));
            if (routes.findErrorTarget(404) != null) {
                paths.add(prefix + StaticPageGenerator.NOT_FOUND_PAGE);
            }
        }
        for (String file : generation.files().content().listFiles("public/**", Integer.MAX_VALUE)) {
            String path = file.substring("public".length());
            paths.add(path);
            if (generation.router().isStyled(file)) {
                paths.add(Router.toRenderedPath(path));
            }
        }
        return paths;
    }

    private List<String> enumerateRoutePaths() {
        List<String> paths = new ArrayList<>(ResultDocumentPaths.listIndexPaths(offlineRenderer));
        ExportedRoutes routes = offlineRenderer.generation().getPart(ExportedRoutes.class);
        for (ExportedRoutes.Route route : routes == null ? List.<ExportedRoutes.Route>of() : routes.routes()) {
            try {
                for (Map<String, String> row : commandContext
                        .getBean(SourceService.class)
                        .loadRows(offlineRenderer.generation(), route.source())) {
                    paths.add(RouteTable.expandPattern(route.pattern(), name -> getRowValue(name, row, route)));
                }
            } catch (IllegalArgumentException | LoadException e) {
                report.addFailure(route.location()
                        .withMessage("this route cannot be exported: " + e.getMessage())
                        .toString());
            }
        }
        return paths;
    }

    /** The {@code name} of a {@code <files>} row has no directories, so <code>{*name}</code> is taken from its path. */
    private String getRowValue(String name, Map<String, String> row, ExportedRoutes.Route route) {
        PageDefinition page = route.page();
        ResultDocumentPage resultPage =
                page == null ? null : ResultDocumentPage.find(offlineRenderer.generation(), page);
        if (resultPage != null && resultPage.defaults().containsKey(name)) {
            return resultPage.getIndexValue(name);
        }
        PlaceholderTemplate document =
                new PlaceholderTemplate(page == null ? "" : requireNonNullElse(page.document(), ""));
        String segments =
                document.isMultiSegment(name) ? document.extractValue(name, row.getOrDefault("path", "")) : null;
        String value = segments == null ? row.getOrDefault(name, "") : segments;
        if (value.isEmpty()) {
            throw new IllegalArgumentException(
                    "a row has no value for {" + name + "}; it has " + String.join(", ", row.keySet()));
        }
        return StringUtils.trimLeadingCharacter(value, '/');
    }
}
