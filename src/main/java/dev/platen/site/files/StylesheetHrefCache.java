package dev.platen.site.files;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.platen.xml.FileVersion;
import dev.platen.xml.XmlDocumentProvider;
import dev.platen.xml.XmlStylesheetPiParser;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Caches the {@code xml-stylesheet} reference of each document, parsing only its prolog. Shared by all generations. */
public final class StylesheetHrefCache {

    private record Prolog(FileVersion version, @Nullable String href) {}

    private final Cache<String, Prolog> prologs =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(20_000).build();

    /** Returns the {@code href} of the document's {@code xml-stylesheet}, or null if it has none or does not exist. */
    public @Nullable String getHref(String path, XmlDocumentProvider xml) {
        FileVersion version = xml.getFiles().getVersion(path);
        if (version == null) {
            return null;
        }
        Prolog cached = prologs.getIfPresent(path);
        if (cached != null && cached.version().equals(version)) {
            return cached.href();
        }
        String href;
        try (InputStream file = xml.getFiles().open(path)) {
            href = XmlStylesheetPiParser.findHref(file);
        } catch (IOException concurrentlyDeleted) {
            return null;
        }
        // A malformed file is served from its last valid version, so it retains that version's stylesheet.
        if (href == null
                && cached != null
                && cached.href() != null
                && version.hasSameLineage(cached.version())
                && !xml.getDocument(path).diagnostics().isEmpty()) {
            href = cached.href();
        }
        prologs.put(path, new Prolog(version, href));
        return href;
    }
}
