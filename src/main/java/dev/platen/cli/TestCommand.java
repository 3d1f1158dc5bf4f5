package dev.platen.cli;

import dev.platen.database.DatabaseAccessMode;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.headless.CommandContext;
import dev.platen.headless.CommandException;
import dev.platen.headless.Pluralizer;
import dev.platen.testrunner.JUnitReportWriter;
import dev.platen.testrunner.TestClock;
import dev.platen.testrunner.TestResult;
import dev.platen.testrunner.TestRunner;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "test",
        description = {
            "Runs the tests in the site's tests/*.xml.",
            "Migrations are replayed in memory, so the site's database is not needed and not touched."
        })
final class TestCommand extends SiteCommand {

    @Mixin
    @SuppressWarnings("UnusedVariable") // PropertyArguments reads it from the command's specification.
    private final DefaultStylesheetOptions defaultStylesheet = new DefaultStylesheetOptions();

    @Option(names = "--filter", paramLabel = "TEXT", description = "Run only the tests whose name or file contains it.")
    private String filter = "";

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
    private @Nullable Path reportFile;

    @Override
    public Integer call() throws IOException {
        requireDirectory();
        List<String> settings = new ArrayList<>(getPropertyArguments());
        // Without a web server, the only effect of dev mode is to enable xsl:assert.
        settings.removeIf(setting -> setting.startsWith("--platen.dev="));
        settings.add("--platen.dev=true");
        TestClock clock = new TestClock();
        List<TestResult> results;
        try (CommandContext commandContext = CommandContext.open(settings, DatabaseAccessMode.REPLAY, clock)) {
            results = new TestRunner(commandContext, clock).runTests(filter, this::printResult);
        } catch (DiagnosticException e) {
            // Replaces the report of an earlier run, which a CI server would show as current.
            Diagnostic location = e.getDiagnostics().get(0).withMessage("the site and its tests load");
            writeReport(List.of(new TestResult(location, e.getDiagnostics(), List.of(), Duration.ZERO)));
            throw e;
        }
        writeReport(results);
        if (results.isEmpty()) {
            throw new CommandException(
                    filter.isEmpty()
                            ? "There are no tests: " + getDirectory().resolve("tests") + " has no .xml file."
                            : "No test's name or file contains \"" + filter + "\".");
        }
        long failureCount = results.stream().filter(TestResult::hasFailed).count();
        getTerminal().err().println(Pluralizer.formatCount(results.size(), "test") + ", " + failureCount + " failed.");
        return failureCount == 0 ? ExitCode.OK : CommandLineLauncher.FAILED;
    }

    private void printResult(TestResult result) {
        PrintStream out = getTerminal().out();
        out.println((result.hasFailed() ? "FAIL  " : "ok    ")
                + result.location().file() + ": " + result.location().message());
        if (result.hasFailed()) {
            result.failures().forEach(failure -> out.print(failure.toString().indent(6)));
            result.messages().forEach(message -> out.print(message.indent(6)));
        }
    }

    private void writeReport(List<TestResult> results) throws IOException {
        if (reportFile != null) {
            JUnitReportWriter.writeReport(results, reportFile);
        }
    }
}
