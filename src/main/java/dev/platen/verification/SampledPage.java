package dev.platen.verification;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.RequestValues;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.csv.CsvDownloadService;
import dev.platen.uploads.StoredFilePages;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.util.UriUtils;

/** A request that can be repeated anonymously on any generation. It references no generation. */
sealed interface SampledPage {

    /** Returns null if an anonymous GET would not render a page in {@code generation}. */
    default @Nullable PageRequest createRequest(Generation generation) {
        try {
            PageRequest request = resolveRequest(generation);
            return request == null
                            || request.page().body() != null
                            || CsvDownloadService.isDownload(generation, request.page())
                            || StoredFilePages.isDownload(generation, request.page())
                    ? null
                    : request;
        } catch (ResponseStatusException rejected) {
            // The page requires a role or a parameter.
            return null;
        }
    }

    @Nullable
    PageRequest resolveRequest(Generation generation);

    /** Returns the URL of {@code request} without the context path, or null if a client chose any of its values. */
    static @Nullable String findFixedUrl(PageRequest request) {
        LocalizedPath path = request.localizedPath();
        try {
            return request.generation().router().routes().isFixedPage(path)
                            && request.arguments().equals(request.page().resolveArguments(RequestValues.NONE))
                    ? path.linkPrefix() + path.path()
                    : null;
        } catch (ResponseStatusException requiresParameter) {
            return null;
        }
    }

    /** A request that this node has served. */
    record Recent(
            LocalizedPath path,
            PageArguments arguments,
            @Nullable String authority) implements SampledPage {

        @Override
        public @Nullable PageRequest resolveRequest(Generation generation) {
            String prefix = path.prefixed() ? path.linkPrefix() : "";
            LocalizedPath parsed = parsePath(generation, prefix + path.path(), path.language());
            return routeRequest(generation, parsed, this::getValues, authority);
        }

        private Stream<String> getValues(String name) {
            XdmValue value = arguments.getXdmValue(name);
            return value == null ? Stream.empty() : value.stream().map(XdmItem::getStringValue);
        }
    }

    /** A route without variables. {@code path} includes any language prefix. */
    record Fixed(String path) implements SampledPage {

        @Override
        public @Nullable PageRequest resolveRequest(Generation generation) {
            return routeRequest(generation, parsePath(generation, path, null), RequestValues.NONE, null);
        }
    }

    /** The site's error page for {@code status}. */
    record ErrorPage(int status) implements SampledPage {

        @Override
        public @Nullable PageRequest resolveRequest(Generation generation) {
            RouteTarget.ToPage target = generation.router().routes().findErrorTarget(status);
            return target == null
                    ? null
                    : new PageRequest(
                            generation,
                            target.page(),
                            parsePath(generation, "/" + status, null),
                            target.resolveArguments(RequestValues.NONE).withValue("reason", new XdmAtomicValue("")));
        }
    }

    private static LocalizedPath parsePath(Generation generation, String path, @Nullable String language) {
        return generation.parsePath(
                generation.files().getContextPath(),
                UriUtils.encodePath(LocalizedPath.unescape(path), UTF_8),
                language);
    }

    private static @Nullable PageRequest routeRequest(
            Generation generation, LocalizedPath path, RequestValues query, @Nullable String authority) {
        RouteTarget target = generation.router().findTarget(path);
        if (target instanceof RouteTarget.ToFile file && file.styled()) {
            target = file.asPage();
        }
        return target instanceof RouteTarget.ToPage page
                ? new PageRequest(
                        generation, page.page(), path, page.resolveArguments(query), SiteUser.ANONYMOUS, authority)
                : null;
    }
}
