package dev.platen.proxy;

import static java.util.Objects.requireNonNull;

import dev.platen.xml.FileVersion;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlCatalog;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;

/**
 * The files of one proxied request: the upstream's resources as its client may see them, and the site's own files.
 *
 * <p>It never blocks, because it is read with a borrowed renderer. A resource without a fresh cache entry becomes
 * <em>pending</em>, and is predicted to be its stale entry, or else missing. After the render, the caller must call
 * {@link #fetchPendingResources}, and render again if a prediction was wrong. Not thread-safe.
 */
final class UpstreamFiles implements SiteFiles {

    static final int MAX_RESOURCES = 1_000;
    private static final int MAX_URL_LENGTH = 8 * 1024;

    private final ResourceFetcher fetcher;
    private final SiteFiles siteFiles;
    private final Map<String, UpstreamResource> resources = new HashMap<>();
    private final Set<String> pendingUris = new LinkedHashSet<>();
    private boolean hasUnknownResources;

    UpstreamFiles(UpstreamResource.Found document, ResourceFetcher fetcher, SiteFiles siteFiles) {
        this.fetcher = fetcher;
        this.siteFiles = siteFiles;
        resources.put(document.uri(), document);
    }

    private UpstreamResource getResource(String uri) {
        if (uri.length() > MAX_URL_LENGTH) {
            return new UpstreamResource.Missing("its URL is longer than " + MAX_URL_LENGTH + " characters");
        }
        UpstreamResource resource = resources.get(uri);
        if (resource != null) {
            return resource;
        }
        ResourceFetcher.Lookup lookup = fetcher.findResource(uri);
        if (resources.size() <= MAX_RESOURCES) {
            resources.put(uri, lookup.resource());
            if (!lookup.isCurrent()) {
                pendingUris.add(uri);
                hasUnknownResources |= lookup.resource() instanceof UpstreamResource.Missing;
            }
        }
        return lookup.resource();
    }

    boolean hasPendingResources() {
        return !pendingUris.isEmpty();
    }

    /** Whether a pending resource has no cache entry, so that the render is likely to be repeated. */
    boolean hasUnknownResources() {
        return hasUnknownResources;
    }

    /** Returns whether each pending resource was as predicted. */
    boolean fetchPendingResources() {
        checkResourceCount();
        boolean wasPredicted = true;
        for (String uri : pendingUris) {
            UpstreamResource fetched = fetcher.fetchResource(uri);
            UpstreamResource predicted = requireNonNull(resources.put(uri, fetched));
            wasPredicted &= Objects.equals(predicted.version(), fetched.version());
        }
        pendingUris.clear();
        hasUnknownResources = false;
        return wasPredicted;
    }

    /** As {@link #getVersion}, but blocks to fetch {@code uri} if necessary. */
    @Nullable
    FileVersion fetchVersion(String uri) {
        if (uri.length() <= MAX_URL_LENGTH) {
            resources.computeIfAbsent(uri, fetcher::fetchResource);
            checkResourceCount();
        }
        return getVersion(uri);
    }

    private void checkResourceCount() {
        if (resources.size() > MAX_RESOURCES) {
            throw UpstreamException.badGateway("the page reads more than " + MAX_RESOURCES + " resources");
        }
    }

    @Override
    public @Nullable List<String> listDirectory(String directory, boolean recursive) {
        return SiteFiles.isUrl(directory) ? null : siteFiles.listDirectory(directory, recursive);
    }

    @Override
    public XmlCatalog getCatalog() {
        return siteFiles.getCatalog();
    }

    @Override
    public @Nullable FileVersion getVersion(String path) {
        return SiteFiles.isUrl(path) ? getResource(path).version() : siteFiles.getVersion(path);
    }

    @Override
    public InputStream open(String path) throws IOException {
        if (!SiteFiles.isUrl(path)) {
            return siteFiles.open(path);
        }
        UpstreamResource resource = getResource(path);
        if (resource instanceof UpstreamResource.Missing missing) {
            throw new NoSuchFileException(null, null, "cannot read " + path + " because " + missing.reason());
        }
        return ((UpstreamResource.Found) resource).body().opener().get();
    }

    @Override
    public InputSource toInputSource(String path, InputStream stream) throws IOException {
        if (!(resources.get(path) instanceof UpstreamResource.Found found)) {
            return siteFiles.toInputSource(path, stream);
        }
        InputSource source = createInputSource(stream, found.charset());
        source.setSystemId(found.uri());
        return source;
    }

    /** The precedence is a browser's: byte order mark, {@code charset} of {@code Content-Type}, XML declaration. */
    static InputSource createInputSource(InputStream body, @Nullable Charset charset) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(body);
        int firstByte = stream.read();
        if (firstByte >= 0) {
            stream.unread(firstByte);
        }
        // No XML document starts with one of these bytes in any other role.
        boolean hasByteOrderMark = firstByte == 0xEF || firstByte == 0xFE || firstByte == 0xFF;
        return charset == null || hasByteOrderMark
                ? new InputSource(stream)
                : new InputSource(new InputStreamReader(stream, charset));
    }
}
