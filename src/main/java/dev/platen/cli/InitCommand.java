package dev.platen.cli;

import dev.platen.headless.CommandException;
import dev.platen.site.files.ClasspathDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Writes a small site to start from. It overwrites nothing.")
final class InitCommand extends SiteCommand {

    /** The names are the values of {@code --template}. */
    enum Template {
        basic,
        collection
    }

    @Option(
            names = "--template",
            paramLabel = "NAME",
            description = "basic (the default), or collection: documents with an index, search, a feed and a sitemap.")
    private Template template = Template.basic;

    @Override
    public Integer call() throws IOException {
        List<String> unused = getPropertyArguments();
        Map<Path, byte[]> files = new TreeMap<>();
        addFiles("starter", "site.xml", getDirectory(), files);
        if (template == Template.collection) {
            // These replace some files of the basic site, and share the others.
            addFiles("starter-collection", "site.xml", getDirectory(), files);
        }
        addFiles("schema", "site.xsd", getDirectory().resolve("schema"), files);

        files.keySet().forEach(InitCommand::requireAbsent);
        for (Map.Entry<Path, byte[]> file : files.entrySet()) {
            Files.createDirectories(file.getKey().toAbsolutePath().getParent());
            Files.write(file.getKey(), file.getValue(), StandardOpenOption.CREATE_NEW);
        }
        String name = getDirectory().toString();
        getTerminal().out().printf("""
                Wrote a site to %s. To see it at http://localhost:8080/ as you edit it:

                  java -jar platen.jar %s --platen.dev=true
                """, name, name.matches("[\\w./\\\\:-]+") ? name : '"' + name + '"');
        return ExitCode.OK;
    }

    private static void addFiles(String resourceDirectory, String markerFile, Path target, Map<Path, byte[]> files)
            throws IOException {
        ClasspathDirectory.readFiles(resourceDirectory, markerFile)
                .forEach((path, bytes) -> files.put(target.resolve(path), bytes));
    }

    private static void requireAbsent(Path file) {
        for (Path part = file; part != null; part = part.getParent()) {
            if (Files.exists(part, LinkOption.NOFOLLOW_LINKS) && (part.equals(file) || !Files.isDirectory(part))) {
                throw new CommandException(part + " already exists, so nothing was written. Specify a new directory.");
            }
        }
    }
}
