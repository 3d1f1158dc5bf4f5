package dev.platen.cli;

import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.database.DatabaseInUseException;
import dev.platen.database.migration.MigrationRefreshListener;
import dev.platen.headless.CommandContext;
import dev.platen.headless.CommandException;
import dev.platen.site.SiteDirectory;
import java.util.List;
import org.springframework.beans.factory.BeanCreationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "repair",
        description = {
            "Lets migrations go on after one has failed or been edited.",
            "It corrects the database's history, and runs and undoes nothing."
        })
final class RepairCommand extends SiteCommand {

    @Override
    public Integer call() {
        try (CommandContext commandContext = openContext(DatabaseAccessMode.AS_IS)) {
            SiteDirectory site = commandContext.getBean(SiteDirectory.class);
            if (site.isStatic() || !Database.exists(commandContext.getEnvironment(), site.dataDir())) {
                throw new CommandException(
                        getDirectory() + " has no database to repair. Give the settings that it is served"
                                + " with, such as --spring.datasource.url or --platen.data-dir.");
            }
            List<String> changes = MigrationRefreshListener.repair(commandContext.getBean(Database.class), site);
            changes.forEach(getTerminal().out()::println);
            getTerminal().err().println(changes.isEmpty() ? "Nothing to repair." : "Now refresh, or start Platen.");
            return ExitCode.OK;
        } catch (BeanCreationException failure) {
            throw failure.getMostSpecificCause() instanceof DatabaseInUseException inUse
                    ? inUse.withAction("Stop the server first, or have it do the repair: POST /actuator/flyway.")
                    : failure;
        }
    }
}
