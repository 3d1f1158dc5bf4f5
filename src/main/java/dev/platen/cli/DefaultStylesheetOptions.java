package dev.platen.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that set {@code platen.default-stylesheet}. */
final class DefaultStylesheetOptions {

    @Option(
            names = "--stylesheet",
            paramLabel = "FILE",
            description = "The stylesheet, in DIR, for the XML documents that name none.")
    private @Nullable String file;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "A string parameter of that stylesheet.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    List<String> toPropertyArguments() {
        List<String> arguments = new ArrayList<>();
        if (file != null) {
            arguments.add("--platen.default-stylesheet.file=" + file);
        }
        parameters.forEach((name, value) -> arguments.add("--platen.default-stylesheet.params[" + name + "]=" + value));
        return arguments;
    }
}
