package dev.platen.xml;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file or a directory, with the version of it from which a cached value was computed.
 *
 * @param version null if the file did not exist
 */
public record FileDependency(String path, @Nullable FileVersion version) {

    /** The version stamp of a directory. {@code paths} is null if the directory did not exist. */
    private record Listing(boolean recursive, @Nullable List<String> paths) {}

    public static FileDependency of(String path, SiteFiles files) {
        return new FileDependency(path, files.getVersion(path));
    }

    /** A dependency on a result of {@link SiteFiles#listDirectory}, but not on the contents of its files. */
    public static FileDependency ofListing(String directory, boolean recursive, @Nullable List<String> paths) {
        return new FileDependency(directory, new FileVersion(0, new Listing(recursive, paths)));
    }

    /** Whether each of {@code dependencies} still has the same version in {@code files}. */
    public static boolean allCurrent(List<FileDependency> dependencies, SiteFiles files) {
        for (FileDependency dependency : dependencies) {
            if (!dependency.isCurrent(files)) {
                return false;
            }
        }
        return true;
    }

    private boolean isCurrent(SiteFiles files) {
        if (version != null && version.stamp() instanceof Listing listing) {
            return Objects.equals(listing.paths(), files.listDirectory(path, listing.recursive()));
        }
        return Objects.equals(version, files.getVersion(path));
    }

    /** Returns the number of paths that this dependency retains. */
    public int countPaths() {
        return version != null && version.stamp() instanceof Listing listing && listing.paths() != null
                ? 1 + listing.paths().size()
                : 1;
    }

    public boolean isContent() {
        return SiteFiles.isContent(path);
    }
}
