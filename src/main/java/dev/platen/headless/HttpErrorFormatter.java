package dev.platen.headless;

import dev.platen.site.NotFoundException;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Describes an HTTP error response for a command's output. */
public final class HttpErrorFormatter {

    private HttpErrorFormatter() {}

    /** Such as {@code answers 404 Not Found.} */
    public static String formatError(ResponseStatusException rejection) {
        int code = rejection.getStatusCode().value();
        HttpStatus status = HttpStatus.resolve(code);
        return "answers " + code + (status == null ? "." : " " + status.getReasonPhrase() + ".")
                + (rejection.getReason() == null ? "" : " " + rejection.getReason())
                + (rejection instanceof NotFoundException notFound ? " Cause: " + notFound.getExplanation() : "")
                + (code >= 500 && rejection.getCause() != null
                        ? " Cause: " + rejection.getCause().getMessage()
                        : "");
    }
}
