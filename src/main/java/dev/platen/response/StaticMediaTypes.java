package dev.platen.response;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.server.MimeMappings;
import org.springframework.core.env.Environment;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.util.StringUtils;

/** The media types of static files, for a command, which has no servlet container to look them up in. */
public final class StaticMediaTypes {

    /** These formats cannot declare an encoding, and a browser would guess Windows-1252. A byte order mark still wins. */
    private static final List<MediaType> UTF_8_TYPES = List.of(MediaType.TEXT_PLAIN, MediaType.TEXT_MARKDOWN);

    private final MimeMappings mappings = MimeMappings.lazyCopy(MimeMappings.DEFAULT);

    public StaticMediaTypes(Environment environment) {
        Binder.get(environment)
                .bind("server.mime-mappings", Bindable.mapOf(String.class, String.class))
                .orElseGet(Map::of)
                .forEach(mappings::add);
    }

    /** Returns the media type with which the server sends the file {@code path}. */
    public Optional<MediaType> findMediaType(String path) {
        return Optional.ofNullable(StringUtils.getFilenameExtension(path))
                .map(extension -> mappings.get(extension.toLowerCase(Locale.ROOT)))
                .map(MediaType::parseMediaType)
                .or(() -> MediaTypeFactory.getMediaType(path))
                .map(StaticMediaTypes::addDefaultCharset);
    }

    /** Adds the charset UTF-8 if a file of {@code type} cannot declare its own. */
    public static MediaType addDefaultCharset(MediaType type) {
        return UTF_8_TYPES.contains(type) ? new MediaType(type, StandardCharsets.UTF_8) : type;
    }
}
