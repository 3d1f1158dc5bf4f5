package dev.platen.site;

import dev.platen.diagnostics.StartupException;
import dev.platen.site.files.SiteRootResolver;
import dev.platen.site.routing.DefaultStylesheet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings of the {@link DefaultStylesheet}.
 *
 * @param file relative to the served directory, or else to the working directory
 */
@ConfigurationProperties("platen.default-stylesheet")
record DefaultStylesheetProperties(
        @Nullable String file, @Nullable Map<String, String> params) {

    /** Returns null if {@code file} is not set. */
    @Nullable
    DefaultStylesheet resolveStylesheet(SiteDirectory directory) {
        if (file == null) {
            if (params != null && !params.isEmpty()) {
                throw new StartupException(
                        "The parameters " + params.keySet() + " are set, but there is no default stylesheet.",
                        "Add --stylesheet=FILE.");
            }
            return null;
        }
        Path root = directory.isStatic() ? directory.path() : directory.path().resolve("public");
        Path resolved = (Files.exists(root.resolve(file)) ? root.resolve(file) : Path.of(file))
                .toAbsolutePath()
                .normalize();
        if (!resolved.startsWith(root) || !Files.isRegularFile(resolved)) {
            throw new StartupException(
                    "The default stylesheet \"" + file + "\" is not a file in " + root + ".",
                    "Correct its name, or copy it and its imports into that directory.");
        }
        return new DefaultStylesheet(
                "public/" + SiteRootResolver.toSlashedPath(root.relativize(resolved)),
                params == null ? Map.of() : Map.copyOf(params));
    }
}
