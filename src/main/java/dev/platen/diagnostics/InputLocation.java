package dev.platen.diagnostics;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The node that a stylesheet was processing when it failed.
 *
 * @param node its XPath, followed by the document's description if that is not a file
 * @param file the site file that the node comes from; null for a request body or a query result
 * @param line 1-based; null if it is unknown
 */
public record InputLocation(
        String node, @Nullable String file, @Nullable Integer line) {

    InputLocation mapFile(UnaryOperator<String> mapper) {
        return file == null ? this : new InputLocation(node, mapper.apply(file), line);
    }

    @Override
    public String toString() {
        if (file == null) {
            return line == null ? node : node + " (line " + line + ")";
        }
        return node + " (" + file + (line == null ? "" : ":" + line) + ")";
    }
}
