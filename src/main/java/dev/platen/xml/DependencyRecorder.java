package dev.platen.xml;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;

/** Opens files for one parse or compilation, and records each as a dependency. Not thread-safe. */
public final class DependencyRecorder {

    private final SiteFiles files;
    private final Map<String, FileDependency> dependencies = new LinkedHashMap<>();

    public DependencyRecorder(SiteFiles files) {
        this.files = files;
    }

    public String getContextPath() {
        return files.getContextPath();
    }

    public boolean exists(String path) {
        return recordDependency(path) != null;
    }

    /**
     * Returns the URI to which the site's catalog maps a reference that is not a file in {@code accessScope}, else null.
     * The caller must check the access scope of the result. A browser has no catalog, and {@code site.xml} names it, so it
     * does not apply to their scopes.
     *
     * @param path the site path to which {@code systemId} resolves, or null if it is outside the site
     */
    private @Nullable String findCatalogUri(
            @Nullable String path, String systemId, @Nullable String publicId, FileAccessScope accessScope) {
        XmlCatalog catalog = files.getCatalog();
        if (catalog.getPaths().isEmpty()
                || accessScope.isBrowserScope()
                || accessScope == FileAccessScope.APPLICATION
                || (path != null && accessScope.includes(path) && exists(path))) {
            return null;
        }
        return catalog.findUri(systemId, publicId, this);
    }

    /** Returns the absolute {@code uri} after {@link #findCatalogUri}. */
    public String applyCatalog(String uri, FileAccessScope accessScope) {
        return files.getCatalog().getPaths().isEmpty()
                ? uri
                : requireNonNullElse(findCatalogUri(SiteUri.toSitePath(uri), uri, null, accessScope), uri);
    }

    /** As {@link SiteUri#resolve}, after {@link #findCatalogUri}. */
    public @Nullable String resolvePath(
            String href, @Nullable String baseUri, @Nullable String publicId, FileAccessScope accessScope) {
        String path = SiteUri.resolve(href, baseUri);
        String uri = findCatalogUri(path, href, publicId, accessScope);
        return uri == null ? path : SiteUri.toSitePath(uri);
    }

    /** Opens {@code path} if it is within {@link XmlLimits#MAX_FILE_SIZE}. An exception's message is safe to show. */
    public InputStream open(String path) throws IOException {
        FileVersion version = recordDependency(path);
        if (version != null && version.size() > XmlLimits.MAX_FILE_SIZE.toBytes()) {
            throw new IOException(
                    path + " is larger than the limit of " + XmlLimits.MAX_FILE_SIZE.toMegabytes() + " MB");
        }
        return version == null ? files.open(path) : files.open(path, version);
    }

    public InputSource openInputSource(String path) throws IOException {
        return files.toInputSource(path, open(path));
    }

    public List<FileDependency> getDependencies() {
        return List.copyOf(dependencies.values());
    }

    /** The version is read before the bytes, so an edit in between causes a reload and is never missed. */
    @Nullable
    FileVersion recordDependency(String path) {
        return dependencies
                .computeIfAbsent(path, key -> FileDependency.of(key, files))
                .version();
    }
}
