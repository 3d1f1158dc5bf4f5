package dev.platen.ids;

import org.springframework.dao.TransientDataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/** No ID was available, and reserving a block timed out. The message is for the operator. */
@ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
public final class IdsUnavailableException extends TransientDataAccessException {

    private static final long serialVersionUID = 1L;

    IdsUnavailableException(String message) {
        super(message);
    }
}
