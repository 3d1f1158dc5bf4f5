package dev.platen.cli;

import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.AccountPolicy;
import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.AccountUsers;
import dev.platen.headless.CommandContext;
import dev.platen.headless.CommandException;
import dev.platen.headless.HttpErrorFormatter;
import dev.platen.headless.InputDocument;
import dev.platen.headless.OfflineRenderer;
import dev.platen.headless.RequestUrl;
import dev.platen.inspection.InspectionReport;
import dev.platen.render.PagePipeline;
import dev.platen.render.RenderedPage;
import dev.platen.render.RouteHandler;
import dev.platen.site.SiteDirectory;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.SupportedLanguages;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.routing.RouteTarget;
import dev.platen.validation.InvalidDocumentException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "render", description = "Prints one page, as a browser would get it.")
final class RenderCommand extends SiteCommand {

    private static final int MAX_REDIRECTS = 10;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PATH",
            description = "The page's URL path, with any query: /products?page=2. By default /.")
    private @Nullable String href;

    @Mixin
    @SuppressWarnings("UnusedVariable") // PropertyArguments reads it from the command's specification.
    private final DefaultStylesheetOptions defaultStylesheet = new DefaultStylesheetOptions();

    @Option(names = "--lang", paramLabel = "TAG", description = "The language, unless PATH names one.")
    private @Nullable String language;

    @Option(
            names = "--input",
            paramLabel = "FILE",
            description = "Any document, or - for standard input, to render in place of the page's own."
                    + " With no PATH, its xml-stylesheet renders it.")
    private @Nullable Path input;

    @Option(names = "--user", paramLabel = "NAME", description = "Render as this account; by default anonymously.")
    private @Nullable String userName;

    @Mixin
    private final InspectionOptions inspectionOptions = new InspectionOptions();

    @Override
    public Integer call() throws IOException {
        InputDocument document = input == null ? null : InputDocument.read(input, getTerminal());
        try (CommandContext commandContext = openContext(DatabaseAccessMode.AS_IS)) {
            OfflineRenderer offlineRenderer = OfflineRenderer.load(commandContext, getTerminal());
            if (userName != null) {
                offlineRenderer = offlineRenderer.withUser(loadUser(userName, offlineRenderer, commandContext));
            }
            SupportedLanguages languages =
                    offlineRenderer.generation().settings().languages();
            if (language != null && languages.findTag(language) == null) {
                throw createUsageException(
                        "\"" + language + "\" is not one of the site's languages, " + languages.getTags() + ".");
            }
            if (document != null && href == null) {
                PageDefinition page = PageDefinition.ofDocument(
                        document.resolveSitePath(commandContext.getBean(SiteDirectory.class)));
                LocalizedPath root = offlineRenderer.parsePath("/", language);
                RouteTarget.ToPage target = new RouteTarget.ToPage(page, Map.of());
                return printReport(
                        inspectRender(offlineRenderer, renderer -> document.render(renderer, target, root, Map.of())));
            }
            return printUrl(requireNonNullElse(href, "/"), offlineRenderer, document, 0);
        } catch (ResponseStatusException e) {
            if (e instanceof InvalidDocumentException invalid && document != null) {
                throw new DiagnosticException(invalid.getReport().toDiagnostics(document.getDisplayName()));
            }
            throw new CommandException(requireNonNullElse(href, "/") + " " + HttpErrorFormatter.formatError(e));
        }
    }

    private static SiteUser loadUser(String name, OfflineRenderer offlineRenderer, CommandContext commandContext) {
        if (!AccountPolicy.of(offlineRenderer.generation()).enabled()) {
            throw new CommandException("--user needs a site whose site.xml has <accounts>.");
        }
        SiteUser user = AccountUsers.findUser(name, commandContext);
        if (user == null) {
            throw new CommandException("There is no account \"%s\" in %s. Create it with the account command."
                    .formatted(name, commandContext.getBean(Database.class)));
        }
        return user;
    }

    /** Renders a page, and prints its messages to standard error. */
    private InspectionReport inspectRender(
            OfflineRenderer offlineRenderer, Function<OfflineRenderer, RenderedPage> render) {
        InspectionReport report = InspectionReport.record(
                offlineRenderer.generation(),
                inspectionOptions.getLevel(),
                inspection -> render.apply(offlineRenderer.withInspection(inspection)));
        report.formatMessages().forEach(getTerminal().err()::println);
        return report;
    }

    private int printUrl(
            String url, OfflineRenderer offlineRenderer, @Nullable InputDocument document, int redirectCount)
            throws IOException {
        UrlPrinter printer = new UrlPrinter(url, offlineRenderer, document, redirectCount);
        PagePipeline.dispatch(offlineRenderer.generation().router().findTarget(printer.localizedPath), printer);
        return printer.exitCode;
    }

    /** Writes the response body for one URL to standard output, and follows a redirect within the site. */
    private final class UrlPrinter implements RouteHandler {

        private final String url;
        private final OfflineRenderer offlineRenderer;
        private final @Nullable InputDocument document;
        private final int redirectCount;
        private final LocalizedPath localizedPath;
        private final RequestUrl requestUrl;
        private int exitCode = CommandLineLauncher.FAILED;

        UrlPrinter(String url, OfflineRenderer offlineRenderer, @Nullable InputDocument document, int redirectCount) {
            this.url = url;
            this.offlineRenderer = offlineRenderer;
            this.document = document;
            this.redirectCount = redirectCount;
            this.requestUrl = RequestUrl.parse(url);
            this.localizedPath = offlineRenderer.parsePath(requestUrl.path(), language);
        }

        @Override
        public void handlePage(RouteTarget.ToPage page) throws IOException {
            String signInUrl = offlineRenderer.findSignInRedirect(page, localizedPath, requestUrl);
            if (signInUrl != null) {
                // Not followed: a script would take the sign-in page for the page that it requested.
                throw new CommandException(
                        url + " redirects to " + signInUrl + "; name an account with --user to render it.");
            }
            Map<String, List<String>> parameters = parseQuery(requestUrl);
            if (offlineRenderer.isDownload(page)) {
                rejectInspection();
                offlineRenderer.writeDownload(
                        page, localizedPath, parameters, getTerminal().out());
                exitCode = checkOutputErrors(ExitCode.OK);
            } else if (document == null && page.page().body() != null) {
                throw createUsageException(url + " takes a posted document; name one with --input.");
            } else {
                printOrFollow(inspectRender(
                        offlineRenderer,
                        renderer -> document == null
                                ? renderer.render(page, localizedPath, parameters)
                                : document.render(renderer, page, localizedPath, parameters)));
            }
        }

        private void printOrFollow(InspectionReport report) throws IOException {
            String location = inspectionOptions.isAnySet()
                    ? null
                    : report.getPageOrThrow().getRedirectLocation();
            if (location == null) {
                exitCode = printReport(report);
            } else {
                followRedirect(location);
            }
        }

        private void rejectInspection() {
            if (inspectionOptions.isAnySet()) {
                throw createUsageException("No stylesheet renders " + url + ", so it has no inputs, steps or profile.");
            }
        }

        @Override
        public void handleProxy(RouteTarget.ToProxy proxy) {
            throw new CommandException(url + " matches the proxy route " + proxy.pattern()
                    + ", and only the server contacts an upstream. Save the upstream's document, and use --input.");
        }

        @Override
        public boolean shouldTransformStyledFile() {
            return true;
        }

        @Override
        public void handleFile(RouteTarget.ToFile file) throws IOException {
            if (document != null) {
                throw createUsageException(url + " is a file that no stylesheet renders, so it takes no --input.");
            }
            rejectInspection();
            try (InputStream content = offlineRenderer.generation().files().open(file.path())) {
                content.transferTo(getTerminal().out());
            }
            exitCode = checkOutputErrors(ExitCode.OK);
        }

        @Override
        public void handleRedirect(RouteTarget.Redirect redirect) throws IOException {
            getTerminal().err().println(url + " redirects to " + redirect.location());
            printRedirectTarget(redirect.createLocation(requestUrl.query()), document);
        }

        private void followRedirect(String target) throws IOException {
            getTerminal().err().println(url + " redirects to " + target);
            printRedirectTarget(target, null);
        }

        private void printRedirectTarget(String target, @Nullable InputDocument nextDocument) throws IOException {
            String location = offlineRenderer.stripContextPath(target);
            if (location != null && redirectCount < MAX_REDIRECTS) {
                exitCode = printUrl(location, offlineRenderer, nextDocument, redirectCount + 1);
            }
        }
    }

    private Map<String, List<String>> parseQuery(RequestUrl url) {
        try {
            return url.decodeQuery();
        } catch (IllegalArgumentException e) {
            throw createUsageException("The query is badly encoded; write a percent sign as %25.");
        }
    }

    /** Prints the page or the requested parts of {@code report}, and then throws its failure if it has one. */
    private int printReport(InspectionReport report) {
        inspectionOptions.printReport(report, getTerminal().out());
        RenderedPage page = report.getPageOrThrow();
        if (!inspectionOptions.isAnySet()) {
            getTerminal().out().writeBytes(page.getBody());
        }
        if (page.getStatus() >= HttpStatus.BAD_REQUEST.value()) {
            getTerminal().err().println("The page set the status " + page.getStatus() + ".");
            return checkOutputErrors(CommandLineLauncher.FAILED);
        }
        return checkOutputErrors(ExitCode.OK);
    }

    /** A {@code PrintStream} swallows I/O errors, such as a full disk, until {@code checkError} is called. */
    private int checkOutputErrors(int exitCode) {
        if (getTerminal().out().checkError()) {
            throw new CommandException("The page could not be written to standard output.");
        }
        return exitCode;
    }
}
