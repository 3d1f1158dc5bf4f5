package dev.platen.headless;

/** Fails a command with a message for the user and no stack trace. */
public final class CommandException extends RuntimeException {

    public CommandException(String message) {
        super(message, null, false, false);
    }
}
