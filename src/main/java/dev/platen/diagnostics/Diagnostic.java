package dev.platen.diagnostics;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An error in one of a site's files, with a message for the site's author.
 *
 * @param file the path relative to the site root
 * @param line 1-based; an error that concerns the entire file is at line 1, column 1
 * @param input for a stylesheet's run-time error, the node that it was processing
 * @param stack for a stylesheet's run-time error, the templates and functions in progress, innermost first
 */
public record Diagnostic(
        String file,
        int line,
        int column,
        String message,
        @JsonInclude(NON_NULL) @Nullable InputLocation input,
        @JsonInclude(NON_EMPTY) List<StackFrame> stack) {

    public static final Comparator<Diagnostic> BY_LOCATION = Comparator.comparing(Diagnostic::file)
            .thenComparingInt(Diagnostic::line)
            .thenComparingInt(Diagnostic::column);

    public Diagnostic {
        line = Math.max(line, 1);
        column = Math.max(column, 1);
        stack = List.copyOf(stack);
    }

    public Diagnostic(String file, int line, int column, String message) {
        this(file, line, column, message, null, List.of());
    }

    public static Diagnostic inFile(String file, String message) {
        return new Diagnostic(file, 1, 1, message);
    }

    public Diagnostic withMessage(String other) {
        return new Diagnostic(file, line, column, other, input, stack);
    }

    public Diagnostic withTrace(@Nullable InputLocation otherInput, List<StackFrame> otherStack) {
        return new Diagnostic(file, line, column, message, otherInput, otherStack);
    }

    /** Applies {@code mapper} to {@code file}, and to the files of {@code input} and {@code stack}. */
    public Diagnostic mapFiles(UnaryOperator<String> mapper) {
        return new Diagnostic(
                mapper.apply(file),
                line,
                column,
                message,
                input == null ? null : input.mapFile(mapper),
                stack.stream().map(frame -> frame.mapFile(mapper)).toList());
    }

    /** Returns one line for the input, if there is one, and one for each stack frame. */
    public List<String> formatTrace() {
        List<String> lines = new ArrayList<>();
        if (input != null) {
            lines.add("processing " + input);
        }
        stack.forEach(frame -> lines.add("in " + frame));
        return lines;
    }

    /** Returns {@link #toString}, followed by the indented lines of {@link #formatTrace}. */
    public String formatWithTrace() {
        StringBuilder text = new StringBuilder(toString());
        formatTrace().forEach(traceLine -> text.append("\n    ").append(traceLine));
        return text.toString();
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column + ": " + message;
    }
}
