package dev.platen.startup;

import dev.platen.diagnostics.StartupException;
import dev.platen.memory.HeapBudget;
import dev.platen.site.SiteDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Adds the default settings that depend on the site directory. Runs after the settings files are loaded. */
class SiteEnvironmentPostProcessor implements EnvironmentPostProcessor {

    private static final Path DEFAULT_SITE = Path.of("config", "site");

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        Map<String, Object> defaults = new HashMap<>();
        String configuredSite = environment.getProperty("platen.site");
        if (environment.containsProperty("platen.proxy.url")) {
            configuredSite = createEmptySite().toString();
            defaults.put("server.tomcat.threads.max", computeProxyThreadCount());
            // Takes precedence over a settings file or variable that names a site.
            environment
                    .getPropertySources()
                    .addFirst(new MapPropertySource("proxySite", Map.of("platen.site", configuredSite)));
        }
        Path site = configuredSite == null
                ? findDefaultSite()
                : Path.of(configuredSite).toAbsolutePath().normalize();
        if (!Files.isDirectory(site)) {
            throw new StartupException(
                    "There is no directory " + site + " to serve (platen.site).",
                    "Pass a site directory, or a directory of XML and XSLT, as the first argument or in platen.site.");
        }
        Path defaultDataDirectory = site.getParent() == null
                ? site.resolve(".platen")
                : site.resolveSibling(".platen").resolve(site.getFileName());
        defaults.put("platen.site", site.toString());
        defaults.put("platen.data-dir", defaultDataDirectory.toString());

        // A dangling site.xml symlink still marks a site, whose files must not be served statically.
        boolean isStatic = Files.notExists(site.resolve("site.xml"), LinkOption.NOFOLLOW_LINKS);
        if (isStatic) {
            rejectSiteWithoutSiteXml(site);
        }
        // Both bind to loopback by default: a static directory may contain any file, and dev mode shows source code.
        boolean dev = Binder.get(environment).bind("platen.dev", Boolean.class).orElse(false);
        if (isStatic || dev) {
            defaults.put("server.address", InetAddress.getLoopbackAddress().getHostAddress());
        }
        environment.getPropertySources().addLast(new MapPropertySource("siteDefaults", defaults));
        // Publishes normalized values, because a bean condition compares strings and would not match "yes" as true.
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "siteKind", Map.of(SiteDirectory.STATIC_PROPERTY, isStatic, "platen.dev", dev)));
    }

    /** {@code platen proxy} has no files, and gets the defaults of a static directory. */
    private static Path createEmptySite() {
        try {
            Path directory = Files.createTempDirectory("platen-proxy");
            directory.toFile().deleteOnExit();
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A request holds its thread while it waits for the upstream. One thread per megabyte of heap bounds their buffers. */
    private static long computeProxyThreadCount() {
        return Math.max(200, Math.min(HeapBudget.MAX_HEAP_BYTES >> 20, 1000));
    }

    private static Path findDefaultSite() {
        return (Files.isDirectory(DEFAULT_SITE)
                        ? DEFAULT_SITE
                        : SampleSiteExtractor.extractSample(Path.of("platen-sample")))
                .toAbsolutePath();
    }

    /** Serving such a directory statically would publish its data, source definitions and migrations. */
    private static void rejectSiteWithoutSiteXml(Path directory) {
        if (Stream.of("pages", "xsl", "public").allMatch(name -> Files.isDirectory(directory.resolve(name)))) {
            throw new StartupException(
                    directory + " has the directories of a site, but no site.xml.",
                    "Add site.xml, in lower case. To serve only its files, name " + directory.resolve("public") + ".");
        }
    }
}
