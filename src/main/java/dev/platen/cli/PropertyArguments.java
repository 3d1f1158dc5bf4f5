package dev.platen.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.UnmatchedArgumentException;

/** Extracts the arguments that are Spring properties, such as {@code --server.port=9000}. */
final class PropertyArguments {

    /** A property name contains a dot or has the form of an environment variable, unlike a misspelt option. */
    private static final Pattern PROPERTY_ARGUMENT =
            Pattern.compile("(?s)--(debug|trace|[^=.]+\\.[^=]+|[A-Z][A-Z0-9_]*(?==))(=.*)?");

    private PropertyArguments() {}

    /**
     * Returns the arguments that {@code command} and its parents did not match, plus {@code platen.site} if {@code
     * directory} is not null.
     *
     * @throws UnmatchedArgumentException if one of them is not a property
     */
    static List<String> of(CommandLine command, @Nullable Path directory) {
        List<String> settings = new ArrayList<>();
        for (CommandLine level = command; level != null; level = level.getParent()) {
            settings.addAll(0, level.getUnmatchedArguments());
        }
        List<String> unknown = findNonProperties(settings);
        if (!unknown.isEmpty()) {
            throw new UnmatchedArgumentException(command, unknown);
        }
        for (CommandLine level = command; level != null; level = level.getParent()) {
            for (CommandSpec mixin : level.getCommandSpec().mixins().values()) {
                if (mixin.userObject() instanceof DefaultStylesheetOptions options) {
                    settings.addAll(options.toPropertyArguments());
                }
            }
        }
        return directory == null ? settings : addSiteProperty(directory, settings);
    }

    /**
     * As {@link #of}, if {@code arguments} are only properties and at most one directory path with a slash; else null.
     */
    static @Nullable List<String> parseIfNoCommand(List<String> arguments) {
        List<String> nonProperties = findNonProperties(arguments);
        if (nonProperties.isEmpty()) {
            return arguments;
        }
        String directory = nonProperties.get(0);
        return nonProperties.size() == 1 && directory.contains("/") && new File(directory).isDirectory()
                ? addSiteProperty(
                        Path.of(directory),
                        arguments.stream()
                                .filter(PROPERTY_ARGUMENT.asMatchPredicate())
                                .toList())
                : null;
    }

    private static List<String> findNonProperties(List<String> arguments) {
        return arguments.stream()
                .filter(PROPERTY_ARGUMENT.asMatchPredicate().negate())
                .toList();
    }

    private static List<String> addSiteProperty(Path directory, List<String> settings) {
        List<String> arguments = new ArrayList<>(settings);
        arguments.removeIf(argument -> argument.startsWith("--platen.site="));
        arguments.add("--platen.site=" + directory.toAbsolutePath());
        return arguments;
    }
}
