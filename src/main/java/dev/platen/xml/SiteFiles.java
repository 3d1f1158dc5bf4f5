package dev.platen.xml;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;

/** A site's files, by path relative to its root, such as {@code xsl/site.xsl}. All file access from XML uses this. */
public interface SiteFiles {

    /** Whether {@code path} is content, whose edits apply immediately. Edits to application files need a refresh. */
    static boolean isContent(String path) {
        return isPublic(path) || path.startsWith("data/") || isUrl(path);
    }

    /** Whether {@code path} is an HTTP URL, which only the files of a proxied request can resolve. */
    static boolean isUrl(String path) {
        return path.startsWith("http://") || path.startsWith("https://");
    }

    static boolean isPublic(String path) {
        return path.startsWith("public/");
    }

    /** Returns the URL path under which {@code public/} is served, without a trailing slash. */
    default String getContextPath() {
        return "";
    }

    /** Returns the file's current version, or null if it is not readable. Cheap enough to call on every request. */
    @Nullable
    FileVersion getVersion(String path);

    /**
     * Returns the sorted paths of the readable files in {@code directory}, which ends with a slash, or null if there is no
     * such directory. Cheap enough to call on every request.
     */
    default @Nullable List<String> listDirectory(String directory, boolean recursive) {
        return null;
    }

    default XmlCatalog getCatalog() {
        return XmlCatalog.NONE;
    }

    /** Opens the file, or throws {@link NoSuchFileException} with a reason that an author may see. */
    InputStream open(String path) throws IOException;

    /** As {@link #open(String)}, but may reuse the lookup of {@code version}, a result of {@link #getVersion}. */
    default InputStream open(String path, FileVersion version) throws IOException {
        return open(path);
    }

    /** Wraps {@code stream}, the opened {@code path}, with its base URI. */
    default InputSource toInputSource(String path, InputStream stream) throws IOException {
        InputSource source = new InputSource(stream);
        source.setSystemId(SiteUri.of(path));
        return source;
    }
}
