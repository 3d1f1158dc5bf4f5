package dev.platen.site;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A 404 of a page whose route matched. Commands and the inspector show the explanation; a client never gets it. */
public final class NotFoundException extends ResponseStatusException {

    private final String explanation;

    public NotFoundException(String explanation) {
        super(HttpStatus.NOT_FOUND);
        this.explanation = explanation;
    }

    public String getExplanation() {
        return explanation;
    }

    @Override
    public String getMessage() {
        return super.getMessage() + ": " + explanation;
    }
}
