package dev.platen.cli;

import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.database.transfer.H2ToMySqlTransfer;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.CommandContext;
import dev.platen.headless.CommandException;
import dev.platen.headless.Pluralizer;
import dev.platen.site.SiteDirectory;
import dev.platen.sources.sql.SqlPortabilityCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "transfer",
        description = {
            "Copies the embedded database into the empty MySQL that the settings name.",
            "Stop the server first. The embedded database keeps its rows."
        })
final class TransferCommand extends SiteCommand {

    @Override
    public Integer call() {
        try (CommandContext commandContext = openContext(DatabaseAccessMode.AS_IS)) {
            SiteDirectory site = commandContext.getBean(SiteDirectory.class);
            if (site.isStatic()) {
                throw new CommandException(getDirectory() + " has no site.xml, and so no database.");
            }
            if (!Database.isShared(commandContext.getEnvironment())) {
                throw new CommandException(
                        "Name the MySQL to copy into, as in --spring.datasource.url=jdbc:mysql://localhost:3306/platen.");
            }
            requirePortableSql();
            Database mysql = commandContext.getBean(Database.class);
            Map<String, Long> copied = H2ToMySqlTransfer.transferEmbedded(site, mysql);
            copied.forEach(
                    (table, rows) -> getTerminal().out().println(table + ": " + Pluralizer.formatCount(rows, "row")));
            getTerminal()
                    .err()
                    .println("Copied " + Pluralizer.formatCount(copied.size(), "table") + " into " + mysql + ".");
            return ExitCode.OK;
        }
    }

    /** Throws {@link DiagnosticException} if the site does not load, or its SQL would have other results on MySQL. */
    private void requirePortableSql() {
        List<Diagnostic> diagnostics = new ArrayList<>();
        try (CommandContext replay = openContext(DatabaseAccessMode.REPLAY)) {
            replay.addListener(new SqlPortabilityCheck(() -> replay.getBean(Database.class), diagnostics::add));
            replay.loadSite();
        }
        if (!diagnostics.isEmpty()) {
            throw new DiagnosticException(diagnostics);
        }
    }
}
