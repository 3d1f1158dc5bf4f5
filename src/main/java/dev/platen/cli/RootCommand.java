package dev.platen.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.PlatenApplication;
import dev.platen.diagnostics.NameSuggester;
import dev.platen.headless.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The top-level {@code platen} command, which starts the server. The subcommands inherit its help options. */
@Command(
        name = "platen",
        description = "Serves a web application that lives in XML files, or any directory of XML and XSLT.",
        subcommands = {
            InitCommand.class,
            ProxyCommand.class,
            CheckCommand.class,
            TestCommand.class,
            RenderCommand.class,
            ExportCommand.class,
            GenerateCommand.class,
            RepairCommand.class,
            AccountCommand.class,
            TransferCommand.class,
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = RootCommand.Version.class,
        sortOptions = false,
        footer = {
            "",
            "Settings follow as --name=value, such as --server.port=9000.",
            "Exit codes: 0 done, 1 problems or a failure, 2 a wrong command line."
        })
final class RootCommand implements Callable<Integer> {

    private final Terminal terminal;

    @Parameters(
            paramLabel = "DIR",
            arity = "0..1",
            description = "The directory to serve; by default config/site, or else the sample site.")
    private @Nullable Path directory;

    @Mixin
    @SuppressWarnings("UnusedVariable") // PropertyArguments reads it from the command's specification.
    private final DefaultStylesheetOptions defaultStylesheet = new DefaultStylesheetOptions();

    @Spec
    private @Nullable CommandSpec spec;

    private boolean serving;

    RootCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    Terminal getTerminal() {
        return terminal;
    }

    boolean isServing() {
        return serving;
    }

    @Override
    public Integer call() {
        CommandLine command = requireNonNull(spec).commandLine();
        if (directory != null && !Files.exists(directory)) {
            String hint = NameSuggester.suggest(
                    directory.toString(), command.getSubcommands().keySet());
            throw new ParameterException(
                    command, "There is no command or directory \"" + directory + "\"" + (hint.isEmpty() ? "." : hint));
        }
        return startServer(PropertyArguments.of(command, directory));
    }

    /** Returns the exit code. */
    int startServer(List<String> settings) {
        serving = ServerLauncher.start(settings);
        return serving ? ExitCode.OK : CommandLineLauncher.FAILED;
    }

    static final class Version implements IVersionProvider {

        @Override
        public String[] getVersion() {
            String version = PlatenApplication.class.getPackage().getImplementationVersion();
            return new String[] {"Platen " + requireNonNullElse(version, "(not packaged)")};
        }
    }
}
