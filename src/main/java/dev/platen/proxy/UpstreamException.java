package dev.platen.proxy;

import org.springframework.http.HttpStatus;

/** A failure of an upstream. The message is for the operator, and contains no query or header value. */
public final class UpstreamException extends RuntimeException {

    private final HttpStatus status;

    UpstreamException(HttpStatus status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static UpstreamException badGateway(String message) {
        return new UpstreamException(HttpStatus.BAD_GATEWAY, message);
    }

    /** Returns 502, 504, or 503 if too many requests wait for the upstream. */
    public int getStatus() {
        return status.value();
    }
}
