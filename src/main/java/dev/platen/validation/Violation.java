package dev.platen.validation;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.platen.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * One error or warning in a document.
 *
 * @param path an XPath to the node, with the document's own prefixes; empty for a syntax error
 * @param rule the ID of the Schematron assertion or the XSD constraint, if there is one
 */
public record Violation(
        int line,
        int column,
        String path,
        String message,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String rule) {

    /** A message may quote a value, and a path contains names, of any length. */
    private static final int MAX_TEXT_LENGTH = 2_000;

    public Violation {
        line = Math.max(line, 1);
        column = Math.max(column, 1);
        path = StringUtils.truncate(path, MAX_TEXT_LENGTH);
        message = StringUtils.truncate(message, MAX_TEXT_LENGTH);
    }

    public Diagnostic toDiagnostic(String file) {
        return new Diagnostic(file, line, column, formatMessage());
    }

    @Override
    public String toString() {
        return "Line " + line + ", column " + column + ": " + formatMessage();
    }

    private String formatMessage() {
        return path.isEmpty() ? message : message + " (at " + path + ")";
    }
}
