package dev.platen.export;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.CommandContext;
import dev.platen.headless.OfflineRenderer;
import dev.platen.headless.Pluralizer;
import dev.platen.headless.Terminal;
import dev.platen.site.SiteDirectory;
import dev.platen.validation.SiteValidations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Exports a site as static files.
 *
 * @param htmlLinks whether each link to a styled {@code a.xml} is pointed at its rendered {@code a.html}
 * @param maxLinked the maximum number of paths that are discovered only through links
 */
public record SiteExporter(Path outputDirectory, boolean htmlLinks, int maxLinked) {

    /** Writes the site and prints the report. Returns whether every file was written and no link is broken. */
    public boolean exportSite(CommandContext commandContext, Terminal terminal) throws IOException {
        OfflineRenderer offlineRenderer =
                OfflineRenderer.load(commandContext, terminal).withStrictInputs();
        List<Diagnostic> validationErrors = SiteValidations.findFileErrors(offlineRenderer.generation());
        if (!validationErrors.isEmpty()) {
            throw new DiagnosticException(validationErrors);
        }
        try (OutputDirectory directory =
                OutputDirectory.open(outputDirectory, commandContext.getBean(SiteDirectory.class))) {
            ExportReport report = new ExportReport();
            SiteCrawler crawler = new SiteCrawler(
                    new StaticPageGenerator(offlineRenderer, htmlLinks, outputDirectory), directory, report, maxLinked);
            try (ProgressBar progress = new ProgressBar(terminal)) {
                crawler.crawl(new SeedUrls(offlineRenderer, commandContext, report).collectPaths(), progress);
            }
            // After a failure, an old file may be the last good copy of the page that failed.
            int removed = report.isComplete() ? directory.removeStale() : 0;
            report.print(terminal.out());
            terminal.err()
                    .printf(
                            "Exported %s to %s: %d written, %d removed. %s.%n",
                            Pluralizer.formatCount(directory.getFileCount(), "file"),
                            outputDirectory,
                            directory.getWrittenCount(),
                            removed,
                            report.formatSummary());
            return report.isClean();
        }
    }
}
