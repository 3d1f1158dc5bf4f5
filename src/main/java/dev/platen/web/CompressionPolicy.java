package dev.platen.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.server.Compression;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/**
 * Evaluates {@code server.compression.*} as Tomcat does, but before the response is written: a cached page is
 * compressed only once, and the ETag of a response depends on its encoding.
 */
@Component
@ConditionalOnWebApplication
final class CompressionPolicy {

    private static final Pattern GZIP_ACCEPTED =
            Pattern.compile("(?i)\\bgzip\\b(?!\\s*;\\s*q\\s*=\\s*0(\\.0*)?\\s*(,|$))");

    private final List<String> mediaTypePrefixes;
    private final long minSizeBytes;
    private final List<Pattern> excludedUserAgents;

    CompressionPolicy(ServerProperties server) {
        Compression settings = server.getCompression();
        mediaTypePrefixes = settings.getEnabled() ? List.of(settings.getAllMimeTypes()) : List.of();
        minSizeBytes = settings.getMinResponseSize().toBytes();
        String[] userAgents = settings.getExcludedUserAgents();
        excludedUserAgents = userAgents == null
                ? List.of()
                : List.of(userAgents).stream().map(Pattern::compile).toList();
    }

    /** Whether such a response is compressed for some clients, and therefore varies by {@code Accept-Encoding}. */
    boolean isCompressible(@Nullable String mediaType, long sizeBytes) {
        return mediaType != null
                && sizeBytes >= minSizeBytes
                && mediaTypePrefixes.stream().anyMatch(mediaType::startsWith);
    }

    boolean acceptsGzip(HttpServletRequest request) {
        for (String encodings : Collections.list(request.getHeaders(HttpHeaders.ACCEPT_ENCODING))) {
            if (GZIP_ACCEPTED.matcher(encodings).find()) {
                return excludedUserAgents.isEmpty() || !isExcluded(request.getHeader(HttpHeaders.USER_AGENT));
            }
        }
        return false;
    }

    private boolean isExcluded(@Nullable String userAgent) {
        return userAgent != null
                && excludedUserAgents.stream()
                        .anyMatch(pattern -> pattern.matcher(userAgent).find());
    }
}
