package dev.platen.cli;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.StartupException;
import dev.platen.headless.CommandException;
import dev.platen.headless.Terminal;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.OptionalInt;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a command line, and maps each kind of failure to a message and an exit code. */
public final class CommandLineLauncher {

    /** The exit code for errors in the site or a failed operation. Invalid arguments give {@link ExitCode#USAGE}. */
    static final int FAILED = 1;

    private CommandLineLauncher() {}

    /** Returns the exit code, or empty if a server is now running. */
    public static OptionalInt run(Terminal terminal, String... arguments) {
        // Picocli's annotation scan would add 5% to the server's startup time.
        List<String> settings = PropertyArguments.parseIfNoCommand(List.of(arguments));
        if (settings != null) {
            return ServerLauncher.start(settings) ? OptionalInt.empty() : OptionalInt.of(FAILED);
        }
        RootCommand rootCommand = new RootCommand(terminal);
        int exitCode = new CommandLine(rootCommand)
                .setExpandAtFiles(false)
                .setUnmatchedArgumentsAllowed(true) // PropertyArguments validates them.
                .setOut(new PrintWriter(terminal.out(), true, Charset.defaultCharset()))
                .setErr(new PrintWriter(terminal.err(), true, Charset.defaultCharset()))
                .setExecutionStrategy(CommandLineLauncher::execute)
                .setParameterExceptionHandler((usageError, unused) -> reportUsageError(usageError))
                .setExecutionExceptionHandler((failure, command, unused) -> reportFailure(failure, terminal.err()))
                .execute(arguments);
        return rootCommand.isServing() ? OptionalInt.empty() : OptionalInt.of(exitCode);
    }

    /** Redirects the log from standard output, which is reserved for the command's result, to standard error. */
    private static int execute(ParseResult parsed) {
        PrintStream out = System.out;
        if (parsed.hasSubcommand() && !(parsed.subcommand().commandSpec().userObject() instanceof ProxyCommand)) {
            System.setOut(parsed.commandSpec()
                    .commandLine()
                    .<RootCommand>getCommand()
                    .getTerminal()
                    .err());
        }
        try {
            return new CommandLine.RunLast().execute(parsed);
        } finally {
            System.setOut(out);
        }
    }

    private static int reportUsageError(ParameterException usageError) {
        CommandLine command = usageError.getCommandLine();
        PrintWriter err = command.getErr();
        err.println(usageError.getMessage());
        UnmatchedArgumentException.printSuggestions(usageError, err);
        err.println("See \"" + command.getCommandSpec().qualifiedName() + " --help\".");
        err.flush();
        return ExitCode.USAGE;
    }

    private static int reportFailure(Exception failure, PrintStream err) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StartupException startupFailure) {
                err.println(startupFailure.getMessage());
                err.println(startupFailure.getAction());
            } else if (cause instanceof DiagnosticException siteFailure) {
                err.println(siteFailure.formatWithTraces());
            } else if (cause instanceof CommandException) {
                err.println(cause.getMessage());
            } else if (cause instanceof BindException setting) {
                err.println("The setting " + setting.getName() + " is invalid: "
                        + NestedExceptionUtils.getMostSpecificCause(setting).getMessage());
            } else if (cause instanceof IOException || cause instanceof UncheckedIOException) {
                err.println("A file cannot be read or written: " + NestedExceptionUtils.getMostSpecificCause(cause));
            } else {
                continue;
            }
            return FAILED;
        }
        failure.printStackTrace(err);
        return FAILED;
    }
}
