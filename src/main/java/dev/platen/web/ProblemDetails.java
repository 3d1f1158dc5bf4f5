package dev.platen.web;

import static java.util.Objects.requireNonNullElse;

import dev.platen.validation.ValidationReport;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** RFC 9457 problem details: the error response for a client that asks for JSON. */
final class ProblemDetails {

    private ProblemDetails() {}

    /** Whether {@code Accept} gives a JSON media type a higher quality than HTML. Wildcards count for neither. */
    static boolean isPreferredBy(HttpServletRequest request) {
        return getQuality(request, type -> type.getSubtype().equals("json") || "json".equals(type.getSubtypeSuffix()))
                > getQuality(request, MediaType.TEXT_HTML::equalsTypeAndSubtype);
    }

    static boolean acceptsHtml(HttpServletRequest request) {
        return getQuality(request, MediaType.TEXT_HTML::equalsTypeAndSubtype) > 0;
    }

    private static double getQuality(HttpServletRequest request, Predicate<MediaType> filter) {
        List<String> headers = Collections.list(request.getHeaders(HttpHeaders.ACCEPT));
        try {
            return MediaType.parseMediaTypes(headers).stream()
                    .filter(filter)
                    .mapToDouble(MediaType::getQualityValue)
                    .max()
                    .orElse(0);
        } catch (InvalidMediaTypeException e) {
            return 0;
        }
    }

    /** Returns the members of the JSON object, with {@code extensions} as additional ones. */
    static Map<String, Object> createMembers(int status, @Nullable String detail, Map<String, ?> extensions) {
        String title = requireNonNullElse(
                        HttpStatus.resolve(status),
                        status >= 500 ? HttpStatus.INTERNAL_SERVER_ERROR : HttpStatus.BAD_REQUEST)
                .getReasonPhrase();
        Map<String, Object> members = new TreeMap<>(extensions);
        members.putAll(Map.of("title", title, "status", status, "detail", requireNonNullElse(detail, title)));
        return members;
    }

    static Map<String, ?> toExtensions(ValidationReport report) {
        return Map.of("errors", report.errors(), "warnings", report.warnings(), "truncated", report.truncated());
    }
}
