package dev.platen.cli;

import dev.platen.database.Database;
import dev.platen.database.DatabaseAccessMode;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.CommandContext;
import dev.platen.headless.Pluralizer;
import dev.platen.sources.sql.SqlPortabilityCheck;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = {
            "Lists every problem in a site or a static directory.",
            "Each is a line file:line:column: message. Migrations are replayed in memory, so no database is needed."
        })
final class CheckCommand extends SiteCommand {

    @Mixin
    @SuppressWarnings("UnusedVariable") // PropertyArguments reads it from the command's specification.
    private final DefaultStylesheetOptions defaultStylesheet = new DefaultStylesheetOptions();

    @Override
    public Integer call() {
        List<Diagnostic> collectedDiagnostics = new ArrayList<>();
        List<Diagnostic> warnings = new ArrayList<>();
        try (CommandContext commandContext = openContext(DatabaseAccessMode.REPLAY)) {
            DocumentValidator documentValidator = new DocumentValidator(commandContext, collectedDiagnostics, warnings);
            commandContext.addListener(documentValidator);
            commandContext.addListener(
                    new SqlPortabilityCheck(() -> commandContext.getBean(Database.class), collectedDiagnostics::add));
            commandContext.loadSite();
        } catch (DiagnosticException e) {
            collectedDiagnostics.addAll(e.getDiagnostics());
        }
        List<Diagnostic> diagnostics = new DiagnosticException(collectedDiagnostics).getDiagnostics();
        warnings.stream()
                .distinct()
                .sorted(Diagnostic.BY_LOCATION)
                .forEach(warning -> getTerminal().out().println(warning.withMessage("warning: " + warning.message())));
        diagnostics.forEach(getTerminal().out()::println);
        getTerminal()
                .err()
                .println(
                        diagnostics.isEmpty()
                                ? "No problems."
                                : Pluralizer.formatCount(diagnostics.size(), "problem") + ".");
        return diagnostics.isEmpty() ? ExitCode.OK : CommandLineLauncher.FAILED;
    }
}
