package dev.platen.xml.parser;

import static java.util.Objects.requireNonNullElse;

import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteUri;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXParseException;

/** Resolves the external entities of one parse. A DTD that is remote or outside the access scope is never fetched. */
public final class SiteEntityResolver {

    /** For XML that is not one of the site's files, such as the argument of {@code parse-xml()}. */
    public static final SiteEntityResolver NONE = new SiteEntityResolver(null, FileAccessScope.PUBLIC);

    private static final Pattern XHTML_DTD = Pattern.compile("(?:^|/)xhtml(?:1-(strict|frameset)|[\\w-]*)\\.dtd$");

    private static final int MAX_RECOVERY_COUNT = 100;

    private final Map<String, SAXParseException> recoveries = new LinkedHashMap<>();
    private final @Nullable DependencyRecorder files;
    private final FileAccessScope accessScope;

    public SiteEntityResolver(@Nullable DependencyRecorder files, FileAccessScope accessScope) {
        this.files = files;
        this.accessScope = accessScope;
    }

    /** Whether the file was written for a browser, and is parsed as Chromium parses it. */
    boolean isForBrowser() {
        return files != null && accessScope.isBrowserScope();
    }

    /** The errors of this parse that were ignored as Chromium ignores them, with the URIs of their files. */
    public List<SAXParseException> getRecoveries() {
        return List.copyOf(recoveries.values());
    }

    void addRecovery(String message, Locator locator) {
        if (recoveries.size() < MAX_RECOVERY_COUNT) {
            recoveries.computeIfAbsent(message, unused -> new SAXParseException(message, locator));
        }
    }

    /** Whether {@code href} is missing or on another origin, so that a browser reads it as empty. */
    boolean isEmptyInBrowser(String href, @Nullable String baseUri) {
        return isForBrowser() && !isReadable(SiteUri.resolve(href, baseUri));
    }

    private boolean isReadable(@Nullable String path) {
        return files != null && path != null && accessScope.includes(path) && files.exists(path);
    }

    /** Opens a DTD or a parameter entity. If it is unreadable, returns the bundled copy of an XHTML DTD, else null. */
    @Nullable
    InputSource resolveDeclarations(String href, @Nullable String baseUri, @Nullable String publicId)
            throws IOException {
        String path = files == null ? null : files.resolvePath(href, baseUri, publicId, accessScope);
        if (files != null && path != null && isReadable(path)) {
            return files.openInputSource(path);
        }
        Matcher xhtml = XHTML_DTD.matcher(href);
        if (xhtml.find()) {
            String variant = requireNonNullElse(xhtml.group(1), "transitional");
            InputSource bundled = new InputSource(
                    new ClassPathResource("org/xmlresolver/www.w3.org/TR/xhtml1/DTD/xhtml1-" + variant + ".dtd")
                            .getInputStream());
            // The DTD's entity files are then resolved against the document's URI.
            bundled.setSystemId(baseUri);
            return bundled;
        }
        return null;
    }

    /** Opens a general entity. It has no substitute, so an unreadable one is an error. */
    InputSource resolveGeneralEntity(String href, @Nullable String baseUri, @Nullable String publicId)
            throws IOException {
        if (files == null) {
            throw new IOException("the external entity \"" + href + "\" cannot be read from here");
        }
        String path = files.resolvePath(href, baseUri, publicId, accessScope);
        if (path == null || !accessScope.includes(path)) {
            throw new IOException(accessScope.describeDenial(href));
        }
        return files.openInputSource(path);
    }
}
