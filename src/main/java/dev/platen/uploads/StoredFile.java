package dev.platen.uploads;

import dev.platen.render.body.BodyDocument;
import java.util.Set;
import org.springframework.http.MediaType;

/** A row of {@code platen_files}. A stored file never changes. */
public record StoredFile(long id, String name, String mediaType, long size) {

    /** No browser runs these as a page, script or style sheet of the site. */
    private static final Set<String> PASSIVE_MEDIA_TYPES = Set.of(
            "application/pdf",
            "application/zip",
            "image/avif",
            "image/gif",
            "image/jpeg",
            "image/png",
            "image/webp",
            "text/csv",
            "text/plain");

    /** Returns the media type to serve. The stored one is only the uploader's claim. */
    public String getSafeMediaType() {
        return PASSIVE_MEDIA_TYPES.contains(mediaType) ? mediaType : MediaType.APPLICATION_OCTET_STREAM_VALUE;
    }

    static boolean isJson(String name, String mediaType) {
        return mediaType.endsWith("/json") || mediaType.endsWith("+json") || BodyDocument.isJsonFileName(name);
    }
}
