package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.SiteUri;
import net.sf.saxon.expr.parser.XPathParser;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/** Converts Saxon's locations and messages to {@link Diagnostic}s. */
public final class SaxonDiagnostics {

    private SaxonDiagnostics() {}

    /** Locates {@code message}, unchanged, at {@code node}, or at the start of {@code fallbackFile}. */
    public static Diagnostic atNode(XdmNode node, String fallbackFile, String message) {
        return atLocation(node.getUnderlyingNode().saveLocation(), fallbackFile, "")
                .withMessage(message);
    }

    /**
     * Locates {@code message} at {@code location}, or at the start of {@code fallbackFile} if that is not in a site
     * file. The message is reduced to one line, and its site URIs are replaced with paths.
     */
    static Diagnostic atLocation(@Nullable Location location, String fallbackFile, String message) {
        String text = SiteUri.replaceUrisWithPaths(message).strip().replaceAll("\\s+", " ");
        Location fileLocation = toFileLocation(location);
        String file = fileLocation == null ? null : SiteUri.toSitePath(fileLocation.getSystemId());
        return fileLocation == null || file == null
                ? Diagnostic.inFile(fallbackFile, text)
                : new Diagnostic(file, fileLocation.getLineNumber(), fileLocation.getColumnNumber(), text);
    }

    /** Replaces a position within an XPath expression with that of the element that contains the expression. */
    static @Nullable Location toFileLocation(@Nullable Location location) {
        return location instanceof XPathParser.NestedLocation nested ? nested.getContainingLocation() : location;
    }
}
