package dev.platen.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code platen proxy URL}: starts a server that has no site and forwards every request. */
@Command(name = "proxy", description = "Serves another server's responses, with its XML transformed for browsers.")
final class ProxyCommand implements Callable<Integer> {

    @Parameters(paramLabel = "URL", description = "The upstream, such as http://localhost:9000.")
    private String url = "";

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        CommandLine command = requireNonNull(spec).commandLine();
        List<String> settings = new ArrayList<>(PropertyArguments.of(command, null));
        settings.add("--platen.proxy.url=" + url);
        return command.getParent().<RootCommand>getCommand().startServer(settings);
    }
}
