package dev.platen.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.HttpErrorFormatter;
import dev.platen.headless.OfflineRenderer;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderedPage;
import dev.platen.render.RouteHandler;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTarget;
import dev.platen.site.routing.Router;
import dev.platen.sources.SourceService;
import dev.platen.uploads.StoredFilePages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.streams.Steps;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.InputStreamSource;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.util.HtmlUtils;

/** Generates the file that a static host serves for a path. Thread-safe. */
record StaticPageGenerator(OfflineRenderer offlineRenderer, boolean htmlLinks, Path outputDirectory) {

    /** Where static hosts look for a site's own error page. */
    static final String NOT_FOUND_PAGE = "/404.html";

    private static final String REDIRECT_PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <title>Moved</title>
            <link rel="canonical" href="%s">
            <meta http-equiv="refresh" content="0; url=%1$s">
            <p>This page has moved to <a href="%1$s">%1$s</a>.</p>
            """;

    ExportResult exportPath(String path) {
        try {
            LocalizedPath localizedPath = offlineRenderer.parsePath(ResolvedLink.encodePath(path), null);
            RouteTarget target = offlineRenderer.generation().router().findTarget(localizedPath);
            RouteTarget.ToPage notFoundPage =
                    offlineRenderer.generation().router().routes().findErrorTarget(HttpStatus.NOT_FOUND.value());
            if (notFoundPage != null
                    && localizedPath.path().equals(NOT_FOUND_PAGE)
                    && !(target instanceof RouteTarget.ToFile)) {
                return exportPage(path, notFoundPage, localizedPath);
            }
            PathExporter exporter = new PathExporter(this, path, localizedPath);
            PagePipeline.dispatch(target, exporter);
            return requireNonNull(exporter.result);
        } catch (ResponseStatusException e) {
            return toErrorResult(path, e);
        } catch (DiagnosticException e) {
            return new ExportResult.Failed(
                    e.getDiagnostics().stream().map(Diagnostic::formatWithTrace).toList());
        } catch (IOException e) {
            return new ExportResult.Failed(List.of(path + " cannot be read: " + e.getMessage()));
        }
    }

    /** Produces the result for one path. */
    private static final class PathExporter implements RouteHandler {

        private final StaticPageGenerator generator;
        private final String path;
        private final LocalizedPath localizedPath;
        private @Nullable ExportResult result;

        PathExporter(StaticPageGenerator generator, String path, LocalizedPath localizedPath) {
            this.generator = generator;
            this.path = path;
            this.localizedPath = localizedPath;
        }

        @Override
        public void handlePage(RouteTarget.ToPage page) throws IOException {
            result = generator.exportPage(path, page, localizedPath);
        }

        /** The XML is copied unchanged. Its HTML is exported under the path that {@link Router#toRenderedPath} returns. */
        @Override
        public boolean shouldTransformStyledFile() {
            return false;
        }

        @Override
        public void handleFile(RouteTarget.ToFile file) throws IOException {
            result = generator.exportFile(path, file.path());
        }

        @Override
        public void handleRedirect(RouteTarget.Redirect redirect) {
            result = generator.exportRedirect(path, redirect.location());
        }
    }

    private static ExportResult toErrorResult(String path, ResponseStatusException rejection) {
        int status = rejection.getStatusCode().value();
        if (status == HttpStatus.UNAUTHORIZED.value() || status == HttpStatus.FORBIDDEN.value()) {
            return new ExportResult.Skipped("needs a sign-in.");
        }
        return rejection.getStatusCode().is5xxServerError()
                ? new ExportResult.Failed(List.of(path + " " + HttpErrorFormatter.formatError(rejection)))
                : new ExportResult.Rejected(HttpErrorFormatter.formatError(rejection));
    }

    private ExportResult exportPage(String path, RouteTarget.ToPage target, LocalizedPath localizedPath)
            throws IOException {
        String origin = target.page().file();
        if (target.page().body() != null) {
            return new ExportResult.Skipped("takes a posted document.");
        }
        if (SourceService.isSearchPage(offlineRenderer.generation(), target)) {
            return new ExportResult.Skipped("is a search page, which needs the server.");
        }
        if (hasForm(target.page())) {
            return new ExportResult.Skipped("takes a form.");
        }
        if (StoredFilePages.isDownload(offlineRenderer.generation(), target.page())) {
            return new ExportResult.Skipped("is an uploaded file, which a static host could serve as a page.");
        }
        if (offlineRenderer.isDownload(target)) {
            ByteArrayOutputStream csv = new ByteArrayOutputStream();
            offlineRenderer.writeDownload(target, localizedPath, Map.of(), csv);
            return exportData(path, target, csv.toByteArray(), "csv");
        }
        RenderedPage page = offlineRenderer.render(target, localizedPath, Map.of());
        if (!page.getDocumentDiagnostics().isEmpty()) {
            throw new DiagnosticException(offlineRenderer.generation().toDisplayPaths(page.getDocumentDiagnostics()));
        }
        if (page.getStatus() >= HttpStatus.BAD_REQUEST.value()
                && !localizedPath.path().equals(NOT_FOUND_PAGE)) {
            throw new ResponseStatusException(HttpStatusCode.valueOf(page.getStatus()));
        }
        String location = page.getRedirectLocation();
        if (location != null) {
            return exportRedirect(path, location);
        }
        MediaType type = MediaType.parseMediaType(page.getMediaType());
        if (type.isCompatibleWith(MediaType.TEXT_HTML) || type.isCompatibleWith(MediaType.APPLICATION_XHTML_XML)) {
            return exportHtml(path, origin, page.getBody(), requireNonNullElse(type.getCharset(), UTF_8));
        }
        return exportData(path, target, page.getBody(), getFileExtension(type));
    }

    private boolean hasForm(PageDefinition page) {
        return page.hasTemplate()
                && offlineRenderer
                        .generation()
                        .xmlCache()
                        .getDocument(page.file())
                        .getOrThrow()
                        .select(Steps.path("page", "form"))
                        .exists();
    }

    private ExportResult exportData(String path, RouteTarget.ToPage target, byte[] body, String extension) {
        String file = path.endsWith("/") ? path + "index." + extension : path;
        // A static host infers the media type from the extension, so a feed is also written with one.
        String pathWithExtension = path + "." + extension;
        boolean alias = offlineRenderer.findTarget(pathWithExtension) instanceof RouteTarget.ToPage other
                && other.equals(target);
        return new ExportResult.Written(
                file.substring(1),
                target.page().file(),
                new ByteArrayResource(body),
                alias ? List.of(pathWithExtension) : List.of(),
                List.of());
    }

    private static String getFileExtension(MediaType type) {
        String subtype = requireNonNullElse(type.getSubtypeSuffix(), type.getSubtype());
        return subtype.equals("plain") ? "txt" : subtype;
    }

    private ExportResult exportFile(String path, String source) throws IOException {
        InputStreamSource bytes = () -> offlineRenderer.generation().files().open(source);
        String name = path.endsWith("/") ? path + StringUtils.getFilename(source) : path;
        if (!isHtmlName(name)) {
            new XmlOverwriteCheck(offlineRenderer.generation(), outputDirectory).checkCopy(source, name.substring(1));
            return new ExportResult.Written(name.substring(1), source, bytes, List.of(), List.of());
        }
        try (InputStream in = bytes.getInputStream()) {
            return exportHtml(name, source, in.readAllBytes(), UTF_8);
        }
    }

    private ExportResult exportRedirect(String path, String location) {
        ResolvedLink link = ResolvedLink.resolve(location, offlineRenderer.contextPath() + path);
        String targetPath = link == null ? null : offlineRenderer.stripContextPath(link.path());
        if (targetPath != null && toHtmlFileName(targetPath).equals(toHtmlFileName(path))) {
            return new ExportResult.Alias(targetPath);
        }
        byte[] page = REDIRECT_PAGE.formatted(HtmlUtils.htmlEscape(location)).getBytes(UTF_8);
        return exportHtml(path, "the redirect to " + location, page, UTF_8);
    }

    private ExportResult exportHtml(String path, String origin, byte[] body, Charset charset) {
        // ISO-8859-1 round-trips any bytes, whatever the real encoding is.
        boolean lossless = Arrays.equals(new String(body, charset).getBytes(charset), body);
        Charset editingCharset = lossless ? charset : ISO_8859_1;
        HtmlLinkRewriter html = new HtmlLinkRewriter(new String(body, editingCharset));
        PageLinkCollector links = new PageLinkCollector(offlineRenderer, path, html.getBaseHref(), htmlLinks);
        byte[] edited = html.rewriteLinks(links).getBytes(editingCharset);
        return new ExportResult.Written(
                toHtmlFileName(path), origin, new ByteArrayResource(edited), links.getLinkedPaths(), links.getNotes());
    }

    /** Every static host serves {@code /about} from {@code about/index.html}; only some from {@code about.html}. */
    private static String toHtmlFileName(String path) {
        return (isHtmlName(path) ? path : StringUtils.trimTrailingCharacter(path, '/') + "/index.html").substring(1);
    }

    static boolean isHtmlName(String path) {
        return StringUtils.endsWithIgnoreCase(path, ".html") || StringUtils.endsWithIgnoreCase(path, ".htm");
    }
}
