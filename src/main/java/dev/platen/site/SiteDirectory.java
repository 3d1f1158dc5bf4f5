package dev.platen.site;

import dev.platen.diagnostics.StartupException;
import dev.platen.site.files.SiteRootResolver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.Resource;

/**
 * The configured site directory, which is determined once, before any bean is created.
 *
 * @param path {@code platen.site}, with symlinks unresolved
 * @param dataDir {@code platen.data-dir}, the directory for Platen's stored data; created on the first write
 * @param isStatic whether the directory had no {@code site.xml} at startup, and is served as {@code public/}
 */
public record SiteDirectory(Path path, Path dataDir, boolean isStatic, SiteRootResolver root) {

    /** An internal property, computed at startup for bean conditions. It is not a setting. */
    public static final String STATIC_PROPERTY = "platen.static-directory";

    public static SiteDirectory of(Environment environment) {
        Path path = Path.of(environment.getRequiredProperty("platen.site"))
                .toAbsolutePath()
                .normalize();
        Path dataDir = Path.of(environment.getRequiredProperty("platen.data-dir"))
                .toAbsolutePath()
                .normalize();
        List<Path> privatePaths = new ArrayList<>(findSettingsFiles(environment));
        privatePaths.add(dataDir);
        if (path.startsWith(dataDir)) {
            throw new StartupException(
                    "platen.site (" + path + ") is inside platen.data-dir (" + dataDir
                            + "), whose files are never served.",
                    "Set platen.data-dir to a separate directory.");
        }
        boolean isStatic = environment.getRequiredProperty(STATIC_PROPERTY, Boolean.class);
        return new SiteDirectory(path, dataDir, isStatic, new SiteRootResolver(path, privatePaths));
    }

    /** Returns the files from which this process loaded its settings, under any name. */
    private static List<Path> findSettingsFiles(Environment environment) {
        List<Path> files = new ArrayList<>();
        for (PropertySource<?> source : ((ConfigurableEnvironment) environment).getPropertySources()) {
            if (source instanceof OriginTrackedMapPropertySource fileSource
                    && fileSource.getPropertyNames().length > 0
                    && fileSource.getOrigin(fileSource.getPropertyNames()[0]) instanceof TextResourceOrigin origin
                    && origin.getResource() != null
                    && origin.getResource().isFile()) {
                files.add(toPath(origin.getResource()));
            }
        }
        return files;
    }

    private static Path toPath(Resource resource) {
        try {
            return resource.getFile().toPath().toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
