package dev.platen.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ETag;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** The ETag preconditions of RFC 9110, section 13.1. Spring skips {@code If-Match} for GET and HEAD. */
final class Preconditions {

    private Preconditions() {}

    /**
     * Evaluates {@code If-Match}.
     *
     * @param opaqueTag the resource's tag without quotes, or null if it has no stable one, so that only {@code *} matches
     * @throws ResponseStatusException 412 if the request has the header and it does not match
     */
    static void checkIfMatch(HttpServletRequest request, @Nullable String opaqueTag) {
        if (request.getHeader(HttpHeaders.IF_MATCH) != null
                && !containsTag(request, HttpHeaders.IF_MATCH, opaqueTag, /* strong= */ true)) {
            throw new ResponseStatusException(
                    HttpStatus.PRECONDITION_FAILED, "If-Match does not match the current ETag.");
        }
    }

    /** Whether {@code If-None-Match} names the resource's tag, so that the response is 304. */
    static boolean isNotModified(HttpServletRequest request, String opaqueTag) {
        return request.getHeader(HttpHeaders.IF_NONE_MATCH) != null
                && containsTag(request, HttpHeaders.IF_NONE_MATCH, opaqueTag, /* strong= */ false);
    }

    private static boolean containsTag(
            HttpServletRequest request, String headerName, @Nullable String opaqueTag, boolean strong) {
        return Collections.list(request.getHeaders(headerName)).stream()
                .flatMap(value -> ETag.parse(value).stream())
                .anyMatch(tag ->
                        tag.isWildcard() || (opaqueTag != null && tag.compare(new ETag(opaqueTag, false), strong)));
    }
}
