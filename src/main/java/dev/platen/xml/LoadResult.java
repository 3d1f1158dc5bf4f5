package dev.platen.xml;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of loading a document or a stylesheet, with the files that it depends on.
 *
 * @param value null if no version has loaded; the last valid version if there are {@code diagnostics}
 * @param dependencies the file itself first, then the files that it refers to
 * @param contentDependencies the subset of {@code dependencies} that can change within a generation
 */
public record LoadResult<T>(
        @Nullable T value,
        List<Diagnostic> diagnostics,
        List<FileDependency> dependencies,
        List<FileDependency> contentDependencies) {

    public LoadResult(@Nullable T value, List<Diagnostic> diagnostics, List<FileDependency> dependencies) {
        this(
                value,
                diagnostics,
                dependencies,
                dependencies.stream().filter(FileDependency::isContent).toList());
    }

    /** Returns the value, or throws {@link DiagnosticException} if no version of the file has loaded. */
    public T getOrThrow() {
        if (value == null) {
            throw new DiagnosticException(diagnostics);
        }
        return value;
    }

    /** Whether the file itself, and not one that it refers to, is missing. */
    public boolean isMissing() {
        return dependencies.get(0).version() == null;
    }

    /** Whether the first of {@code newDependencies} is a version of this file, not a new file with the same path. */
    boolean hasSameLineage(List<FileDependency> newDependencies) {
        FileVersion version = dependencies.get(0).version();
        return version != null && version.hasSameLineage(newDependencies.get(0).version());
    }

    public boolean isCurrent(SiteFiles files) {
        return FileDependency.allCurrent(contentDependencies, files);
    }
}
