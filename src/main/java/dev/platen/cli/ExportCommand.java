package dev.platen.cli;

import dev.platen.database.DatabaseAccessMode;
import dev.platen.export.SiteExporter;
import dev.platen.headless.CommandContext;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = {
            "Writes the site as files for a static host.",
            "It replaces and removes only what an earlier export wrote."
        })
final class ExportCommand extends SiteCommand {

    @Parameters(index = "1", paramLabel = "OUT", description = "The output directory.")
    private Path outputDirectory = Path.of("");

    @Mixin
    @SuppressWarnings("UnusedVariable") // PropertyArguments reads it from the command's specification.
    private final DefaultStylesheetOptions defaultStylesheet = new DefaultStylesheetOptions();

    @Option(names = "--html-links", description = "Point each link to a styled a.xml at its rendered a.html.")
    private boolean htmlLinks;

    @Option(
            names = "--max-linked",
            paramLabel = "N",
            defaultValue = "100000",
            description = "The maximum number of URLs found only through links; ${DEFAULT-VALUE} by default.")
    private int maxLinked;

    @Override
    public Integer call() throws IOException {
        try (CommandContext commandContext = openContext(DatabaseAccessMode.AS_IS)) {
            boolean clean =
                    new SiteExporter(outputDirectory, htmlLinks, maxLinked).exportSite(commandContext, getTerminal());
            return clean ? ExitCode.OK : CommandLineLauncher.FAILED;
        }
    }
}
