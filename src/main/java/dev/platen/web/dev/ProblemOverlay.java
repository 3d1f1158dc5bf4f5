package dev.platen.web.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.InputLocation;
import dev.platen.refresh.RefreshService;
import dev.platen.render.RenderUnavailableException;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.GenerationFiles;
import dev.platen.xml.SiteFiles;
import java.io.IOException;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.util.HtmlUtils;

/** Renders the HTML overlay that shows a site's diagnostics. All text from a file is escaped. */
final class ProblemOverlay {

    private static final int MAX_DIAGNOSTICS = 20;

    private final RefreshService refreshService;
    private final ArmedGenerationHolder site;
    private final SiteDirectory directory;
    private final String template;

    ProblemOverlay(RefreshService refreshService, ArmedGenerationHolder site, SiteDirectory directory)
            throws IOException {
        this.refreshService = refreshService;
        this.site = site;
        this.directory = directory;
        this.template = new ClassPathResource("dev/overlay.html").getContentAsString(UTF_8);
    }

    /** Renders the errors that keep saved changes from being served, or returns an empty string if there are none. */
    String renderSiteErrors() {
        Generation generation = site.getGeneration();
        List<Diagnostic> rejections = refreshService.getCurrentDiagnostics();
        if (!rejections.isEmpty()) {
            return renderDiagnostics(
                    "The refresh was rejected; this page is from the previous generation",
                    rejections,
                    readCurrentFiles(generation),
                    generation);
        }
        List<Diagnostic> content = generation.xmlCache().getDiagnostics();
        return content.isEmpty()
                ? ""
                : renderDiagnostics("A content file failed to load", content, generation.files(), generation);
    }

    /** A rejected refresh takes precedence, since the rejected save may have been the fix for {@code failure}. */
    String renderFailure(Throwable failure, Generation generation) {
        if (!refreshService.getCurrentDiagnostics().isEmpty()) {
            return renderSiteErrors();
        }
        String heading = "This page failed to render";
        if (failure instanceof DiagnosticException siteFailure) {
            return renderDiagnostics(heading, siteFailure.getDiagnostics(), generation.files(), generation);
        }
        // Other messages may contain secrets from a query or a URL.
        String message =
                failure instanceof RenderUnavailableException ? failure.getMessage() : "See the log for the cause.";
        return renderOverlay(heading, "<section><p>" + escapeHtml(String.valueOf(message)) + "</p></section>");
    }

    /** Replaces the diagnostics when the {@code Host} is not local, since another website could then read the page. */
    String renderRedactedNotice() {
        return renderOverlay(
                "This site has errors",
                "<section><p>See the log. To show the errors here, open this server as localhost or by its IP address.</p></section>");
    }

    private SiteFiles readCurrentFiles(Generation generation) {
        GenerationFiles armed = generation.files();
        try {
            return new GenerationFiles(armed.application().reload(directory.root()), armed.content());
        } catch (DiagnosticException e) {
            return armed;
        }
    }

    private String renderDiagnostics(
            String heading, List<Diagnostic> diagnostics, SiteFiles files, Generation generation) {
        SecretMasker secrets = SecretMasker.of(generation, files);
        String sections = diagnostics.stream()
                .limit(MAX_DIAGNOSTICS)
                .map(diagnostic -> renderSection(diagnostic, files, secrets, generation))
                .collect(joining());
        int omittedCount = diagnostics.size() - MAX_DIAGNOSTICS;
        return renderOverlay(
                heading, sections + (omittedCount > 0 ? "<p>See the log for " + omittedCount + " more.</p>" : ""));
    }

    private static String renderSection(
            Diagnostic diagnostic, SiteFiles files, SecretMasker secrets, Generation generation) {
        Diagnostic displayed = generation
                .toDisplayPaths(List.of(secrets.maskDiagnostic(diagnostic)))
                .get(0);
        StringBuilder section = new StringBuilder("<section><h2>%s:%s:%s</h2><p>%s</p>"
                .formatted(
                        escapeHtml(displayed.file()),
                        displayed.line(),
                        displayed.column(),
                        escapeHtml(displayed.message())));
        section.append(renderExcerpt(diagnostic, files, secrets));
        InputLocation input = diagnostic.input();
        if (input != null) {
            section.append("<h3>Processing %s</h3>".formatted(escapeHtml(String.valueOf(displayed.input()))));
            if (input.file() != null && input.line() != null) {
                section.append(renderExcerpt(new Diagnostic(input.file(), input.line(), 1, ""), files, secrets));
            }
        }
        if (!displayed.stack().isEmpty()) {
            section.append(displayed.stack().stream()
                    .map(frame -> "<li>" + escapeHtml(frame.toString()) + "</li>")
                    .collect(joining("", "<h3>Template stack</h3><ol>", "</ol>")));
        }
        return section.append("</section>\n").toString();
    }

    private static String renderExcerpt(Diagnostic location, SiteFiles files, SecretMasker secrets) {
        String lines = SourceExcerpt.of(location, files, secrets).stream()
                .map(line -> (line.number() == location.line() ? "<mark>%4s  %s</mark>" : "%4s  %s")
                        .formatted(line.number(), escapeHtml(line.text())))
                .collect(joining("\n"));
        return lines.isEmpty() ? "" : "<pre>" + lines + "</pre>";
    }

    private String renderOverlay(String heading, String diagnostics) {
        return template.replace("{heading}", heading).replace("{problems}", diagnostics);
    }

    /** All in ASCII, so that it reads the same in a page of any encoding. */
    private static String escapeHtml(String text) {
        return HtmlUtils.htmlEscape(text, "UTF-8")
                .codePoints()
                .mapToObj(c -> c < 0x80 ? Character.toString(c) : "&#" + c + ";")
                .collect(joining());
    }
}
