package dev.platen.diagnostics;

import java.util.function.UnaryOperator;

/**
 * A template, function or global variable that was being evaluated when a stylesheet failed.
 *
 * @param name such as {@code template match="entry"}
 * @param line the line that it was executing, or that of its declaration if that is unknown
 * @param depth the number of consecutive calls that the frame represents; more than 1 for a recursion
 */
public record StackFrame(String name, String file, int line, int depth) {

    StackFrame mapFile(UnaryOperator<String> mapper) {
        return new StackFrame(name, mapper.apply(file), line, depth);
    }

    @Override
    public String toString() {
        return name + " (" + file + ":" + line + ")" + (depth > 1 ? ", " + depth + " calls deep" : "");
    }
}
