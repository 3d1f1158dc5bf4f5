package dev.platen.export;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.OfflineRenderer;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderUnavailableException;
import dev.platen.render.ResultDocumentPage;
import dev.platen.site.PageRequest;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.RequestValues;
import dev.platen.site.routing.RouteTable;
import dev.platen.site.routing.RouteTarget;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.server.ResponseStatusException;

/** Finds the paths of all result documents of a transformation, whether or not a link leads to them. Not thread-safe. */
final class ResultDocumentPaths {

    private final OfflineRenderer offlineRenderer;

    /** One path for each transformation whose documents have been listed. */
    private final Set<String> listedPaths = new HashSet<>();

    ResultDocumentPaths(OfflineRenderer offlineRenderer) {
        this.offlineRenderer = offlineRenderer;
    }

    /** Returns the path of each page's index, unless its route has a variable that selects something else. */
    static List<String> listIndexPaths(OfflineRenderer offlineRenderer) {
        return ResultDocumentPage.findAll(offlineRenderer.generation()).stream()
                .flatMap(page -> Stream.ofNullable(page.routePattern())
                        .filter(pattern -> page.defaults().keySet().containsAll(RouteTable.getVariableNames(pattern)))
                        .map(pattern -> RouteTable.expandPattern(pattern, page::getIndexValue)))
                .toList();
    }

    /** If {@code path} is the first path of its transformation, runs that and returns the paths of all its documents. */
    List<String> listSiblingPaths(String path) {
        if (ResultDocumentPage.findAll(offlineRenderer.generation()).isEmpty()
                || !(offlineRenderer.findTarget(path) instanceof RouteTarget.ToPage target)) {
            return List.of();
        }
        ResultDocumentPage page = ResultDocumentPage.find(offlineRenderer.generation(), target.page());
        if (page == null || page.routePattern() == null) {
            return List.of();
        }
        try {
            LocalizedPath localizedPath = offlineRenderer.parsePath(ResolvedLink.encodePath(path), null);
            PageArguments arguments = target.resolveArguments(RequestValues.NONE);
            String prefix = localizedPath.prefixed() ? localizedPath.linkPrefix() : "";
            if (!listedPaths.add(prefix + page.expandRoute(arguments, null))) {
                return List.of();
            }
            runTransformation(target, localizedPath);
            RenderInput input = offlineRenderer
                    .pipeline()
                    .prepareInput(
                            new PageRequest(offlineRenderer.generation(), target.page(), localizedPath, arguments));
            return offlineRenderer.pipeline().listResultDocuments(page, input, stuckPage -> {}).stream()
                    .flatMap(name -> Stream.ofNullable(page.expandRoute(arguments, name)))
                    .map(documentPath -> prefix + documentPath)
                    .toList();
        } catch (ResponseStatusException | DiagnosticException | RenderUnavailableException e) {
            // The export of the path itself reports the failure.
            return List.of();
        }
    }

    /** Fills the cache through the offline renderer, which abandons a render that cannot be cancelled. */
    private void runTransformation(RouteTarget.ToPage target, LocalizedPath localizedPath) {
        try {
            offlineRenderer.render(target, localizedPath, Map.of());
        } catch (ResponseStatusException rejected) {
            // The transformation may have other documents than the one that the path names.
        }
    }
}
