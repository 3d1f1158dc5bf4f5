package dev.platen.cli;

import static java.util.Objects.requireNonNull;

import dev.platen.database.DatabaseAccessMode;
import dev.platen.headless.CommandContext;
import dev.platen.headless.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command that works on the site in {@code DIR}, with the settings that the server would have. */
abstract class SiteCommand implements Callable<Integer> {

    @Parameters(index = "0", paramLabel = "DIR", description = "The site's directory.")
    private Path directory = Path.of("");

    @Spec
    private @Nullable CommandSpec spec;

    @ParentCommand
    private @Nullable RootCommand rootCommand;

    final Terminal getTerminal() {
        return requireNonNull(rootCommand).getTerminal();
    }

    final Path getDirectory() {
        return directory;
    }

    /** Rejects any argument that is neither an option of the command nor a property. */
    final List<String> getPropertyArguments() {
        return PropertyArguments.of(requireNonNull(spec).commandLine(), directory);
    }

    /** Opens a lazy context without loading the site. The caller must close it. */
    final CommandContext openContext(DatabaseAccessMode accessMode) {
        requireDirectory();
        return CommandContext.open(getPropertyArguments(), accessMode);
    }

    final void requireDirectory() {
        if (!Files.isDirectory(directory)) {
            throw createUsageException("There is no directory \"" + directory + "\".");
        }
    }

    final ParameterException createUsageException(String message) {
        return new ParameterException(requireNonNull(spec).commandLine(), message);
    }
}
