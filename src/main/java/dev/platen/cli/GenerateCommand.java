package dev.platen.cli;

import dev.platen.database.DatabaseAccessMode;
import dev.platen.headless.CommandContext;
import dev.platen.headless.CommandException;
import dev.platen.records.MigrationPlan;
import dev.platen.site.SiteDirectory;
import dev.platen.site.files.ApplicationSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "generate",
        description = {
            "Writes the migrations that new and changed records need.",
            "It needs no database, and never drops or narrows data."
        })
final class GenerateCommand extends SiteCommand {

    @Override
    public Integer call() throws IOException {
        try (CommandContext commandContext = openContext(DatabaseAccessMode.REPLAY)) {
            SiteDirectory site = commandContext.getBean(SiteDirectory.class);
            if (site.isStatic()) {
                throw new CommandException(getDirectory() + " has no site.xml, and so no records.");
            }
            MigrationPlan plan = MigrationPlan.of(ApplicationSnapshot.EMPTY.reload(site.root()));
            for (Map.Entry<String, String> migration : plan.migrations().entrySet()) {
                Path file = site.path().resolve(migration.getKey());
                Files.createDirectories(file.getParent());
                Files.writeString(file, migration.getValue(), StandardOpenOption.CREATE_NEW);
                getTerminal().out().println(migration.getKey());
            }
            plan.notes().forEach(getTerminal().err()::println);
            plan.manualChanges().forEach(getTerminal().err()::println);
            if (!plan.manualChanges().isEmpty()) {
                return CommandLineLauncher.FAILED;
            }
            getTerminal()
                    .err()
                    .println(plan.migrations().isEmpty() ? "Nothing to write." : "Now refresh, or start Platen.");
            return ExitCode.OK;
        }
    }
}
