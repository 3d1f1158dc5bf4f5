package dev.platen.headless;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.platen.accounts.AccountPolicy;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderInput;
import dev.platen.render.RenderUnavailableException;
import dev.platen.render.RenderedPage;
import dev.platen.render.body.BodyDocument;
import dev.platen.response.ResponseControl;
import dev.platen.site.Generation;
import dev.platen.site.PageInputProvider;
import dev.platen.site.PageRequest;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.RequestValues;
import dev.platen.site.routing.RouteTarget;
import dev.platen.sources.SourceService;
import dev.platen.sources.csv.CsvDownloadService;
import dev.platen.sources.csv.CsvTempFile;
import dev.platen.uploads.StoredFile;
import dev.platen.uploads.StoredFilePages;
import dev.platen.uploads.StoredFileService;
import dev.platen.validation.InvalidDocumentException;
import dev.platen.xml.saxon.Inspection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.util.UriUtils;

/**
 * Runs the {@link PagePipeline} without a web server. Thread-safe unless it has an {@code inspection}.
 *
 * @param contextPath the prefix of the site's links; empty, or without a trailing slash
 * @param user anonymous by default
 * @param inspection records each render; null by default
 */
public record OfflineRenderer(
        Generation generation,
        String contextPath,
        PagePipeline pipeline,
        CsvDownloadService downloads,
        StoredFileService storedFiles,
        SiteUser user,
        @Nullable Inspection inspection) {

    /** Daemon threads, so that a render that cannot be cancelled is abandoned and the command can exit. */
    private static final Executor RENDER_EXECUTOR = Executors.newCachedThreadPool(createDaemonThreadFactory());

    /** Loads the site, and prints a notice if its migrations were replayed into an in-memory database. */
    public static OfflineRenderer load(CommandContext commandContext, Terminal terminal) {
        Generation generation = commandContext.loadSite();
        if (commandContext.getBeans(DatabaseAccessMode.class).contains(DatabaseAccessMode.REPLAY)
                && (SourceService.hasSqlSources(generation)
                        || !generation
                                .files()
                                .application()
                                .listPaths("migrations/")
                                .isEmpty())) {
            terminal.err().println("This site has no database yet, so its migrations were replayed in memory.");
        }
        return of(generation, commandContext);
    }

    public static OfflineRenderer of(Generation generation, CommandContext commandContext) {
        String contextPath = commandContext.getEnvironment().getProperty("server.servlet.context-path", "");
        return new OfflineRenderer(
                generation,
                StringUtils.trimTrailingCharacter(contextPath.strip(), '/'),
                commandContext.getBean(PagePipeline.class),
                commandContext.getBean(CsvDownloadService.class),
                commandContext.getBean(StoredFileService.class),
                SiteUser.ANONYMOUS,
                null);
    }

    public OfflineRenderer withGeneration(Generation other) {
        return new OfflineRenderer(other, contextPath, pipeline, downloads, storedFiles, user, inspection);
    }

    public OfflineRenderer withUser(SiteUser other) {
        return new OfflineRenderer(generation, contextPath, pipeline, downloads, storedFiles, other, inspection);
    }

    public OfflineRenderer withInspection(Inspection other) {
        return new OfflineRenderer(generation, contextPath, pipeline, downloads, storedFiles, user, other);
    }

    /** See {@link PagePipeline#mapInputProviders}. */
    public OfflineRenderer mapInputProviders(UnaryOperator<PageInputProvider> mapper) {
        return new OfflineRenderer(
                generation, contextPath, pipeline.mapInputProviders(mapper), downloads, storedFiles, user, inspection);
    }

    /** Returns a renderer in which a page fails if any of its data is incomplete. */
    public OfflineRenderer withStrictInputs() {
        return mapInputProviders(SourceService::toStrictProvider);
    }

    /** Parses {@code rawPath}, which is percent-encoded and relative to the context path. */
    public LocalizedPath parsePath(String rawPath, @Nullable String language) {
        return generation.parsePath(contextPath, rawPath, language);
    }

    /** Routes {@code path}, which is decoded and relative to the context path. An invalid path is not found. */
    public RouteTarget findTarget(String path) {
        try {
            return generation.router().findTarget(parsePath(UriUtils.encodePath(path, UTF_8), null));
        } catch (ResponseStatusException malformed) {
            return new RouteTarget.NotFound();
        }
    }

    /** Returns {@code href} without the context path, or null if it points outside the site. */
    public @Nullable String stripContextPath(String href) {
        boolean inside = LocalizedPath.isLocal(href) && (href + "/").startsWith(contextPath + "/");
        return inside ? href.substring(contextPath.length()) : null;
    }

    /**
     * Authorizes the user as the server authorizes a browser.
     *
     * @return null if the user may read the page, or else the URL of the sign-in page that the server redirects to
     * @throws ResponseStatusException 401 or 403 if the server would deny access without a redirect
     */
    public @Nullable String findSignInRedirect(RouteTarget.ToPage target, LocalizedPath localizedPath, RequestUrl url) {
        return user.hasAnyRole(target.page().roles())
                ? null
                : AccountPolicy.of(generation).denyAccess(user, localizedPath, url.query(), true);
    }

    /** Renders the site's error page for {@code rejection}, or returns null if the site has none. */
    public @Nullable RenderedPage renderErrorPage(ResponseStatusException rejection, LocalizedPath localizedPath) {
        RouteTarget.ToPage target = generation
                .router()
                .routes()
                .findErrorTarget(rejection.getStatusCode().value());
        if (target == null) {
            return null;
        }
        PageArguments arguments = target.resolveArguments(RequestValues.NONE)
                .withValue("reason", new XdmAtomicValue(requireNonNullElse(rejection.getReason(), "")));
        return renderInput(target, () -> {
            RenderInput input =
                    pipeline.prepareInput(new PageRequest(generation, target.page(), localizedPath, arguments, user));
            return rejection instanceof InvalidDocumentException invalid
                    ? input.withValidationReport(invalid.getReport())
                    : input;
        });
    }

    /**
     * Renders a page.
     *
     * @throws DiagnosticException with display paths, if a file of the site fails or the render times out
     * @throws ResponseStatusException if the server would reject the request
     */
    public RenderedPage render(
            RouteTarget.ToPage target, LocalizedPath localizedPath, Map<String, List<String>> query) {
        return render(target, localizedPath, query, null);
    }

    /** Renders a page, from {@code body} unless it is null. */
    public RenderedPage render(
            RouteTarget.ToPage target,
            LocalizedPath localizedPath,
            Map<String, List<String>> query,
            @Nullable BodyDocument body) {
        PageRequest request = createRequest(target, localizedPath, query);
        return renderInput(
                target, () -> body == null ? pipeline.prepareInput(request) : pipeline.prepareInput(request, body));
    }

    private RenderedPage renderInput(RouteTarget.ToPage target, Supplier<RenderInput> input) {
        String file = target.page().file();
        try {
            return render(inspection == null ? input.get() : input.get().withInspection(inspection));
        } catch (DiagnosticException e) {
            throw new DiagnosticException(generation.toDisplayPaths(e.getDiagnostics()));
        } catch (RenderUnavailableException e) {
            throw new DiagnosticException(
                    generation.toDisplayPaths(List.of(Diagnostic.inFile(file, String.valueOf(e.getMessage())))));
        }
    }

    public boolean isDownload(RouteTarget.ToPage target) {
        return CsvDownloadService.isDownload(generation, target.page())
                || StoredFilePages.isDownload(generation, target.page());
    }

    /** Writes the file of a page that {@linkplain #isDownload is a download}, and returns its media type and headers. */
    @CanIgnoreReturnValue
    public HttpHeaders writeDownload(
            RouteTarget.ToPage target, LocalizedPath localizedPath, Map<String, List<String>> query, OutputStream out)
            throws IOException {
        // Loading the inputs may reject the request, as for any page.
        RenderInput renderInput = pipeline.prepareInput(createRequest(target, localizedPath, query));
        if (StoredFilePages.isDownload(generation, target.page())) {
            StoredFile file = storedFiles.getFile(renderInput);
            try (InputStream content = storedFiles.openStream(file)) {
                content.transferTo(out);
            }
            return createDownloadHeaders(renderInput.request(), file.name(), file.getSafeMediaType());
        }
        try (CsvTempFile file = downloads.createFile(renderInput.request())) {
            file.copyTo(out);
            return createDownloadHeaders(renderInput.request(), file.getFilename(), CsvTempFile.MEDIA_TYPE);
        }
    }

    private static HttpHeaders createDownloadHeaders(PageRequest request, String filename, String mediaType) {
        HttpHeaders headers = new HttpHeaders();
        headers.setAll(new ResponseControl(request).buildDownloadHeaders(filename));
        headers.set(HttpHeaders.CONTENT_TYPE, mediaType);
        return headers;
    }

    private PageRequest createRequest(
            RouteTarget.ToPage target, LocalizedPath localizedPath, Map<String, List<String>> query) {
        return new PageRequest(
                generation, target.page(), localizedPath, target.resolveArguments(RequestValues.of(query)), user);
    }

    private RenderedPage render(RenderInput renderInput) {
        CompletableFuture<RenderedPage> page = new CompletableFuture<>();
        Consumer<PageDefinition> failOnTimeout =
                stuckPage -> page.completeExceptionally(new DiagnosticException(Diagnostic.inFile(
                        stuckPage.file(),
                        "one step of XPath, validation or PDF layout runs past platen.render.timeout")));
        try {
            return page.completeAsync(() -> pipeline.render(renderInput, failOnTimeout), RENDER_EXECUTOR)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static CustomizableThreadFactory createDaemonThreadFactory() {
        CustomizableThreadFactory threads = new CustomizableThreadFactory("preview-");
        threads.setDaemon(true);
        return threads;
    }
}
