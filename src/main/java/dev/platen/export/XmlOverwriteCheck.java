package dev.platen.export;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.Generation;
import dev.platen.site.routing.Router;
import dev.platen.xml.saxon.NamePoolLimiter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.xml.sax.InputSource;

/**
 * Keeps a malformed XML file from replacing a well-formed copy. One that is malformed before its {@code xml-stylesheet}
 * looks unstyled, so its rendered page would be removed as well. A file that was never well-formed is copied as it is.
 */
record XmlOverwriteCheck(Generation generation, Path outputDirectory) {

    private static final Pattern XML_FILE = Pattern.compile("(?i)\\.(xml|xslt?|xhtml|rss|atom)$");

    /** Throws {@link DiagnosticException} if the file at {@code sourcePath} must not be copied to {@code outputPath}. */
    void checkCopy(String sourcePath, String outputPath) throws IOException {
        if (!XML_FILE.matcher(outputPath).find() || !isExported(outputPath)) {
            return;
        }
        List<Diagnostic> diagnostics =
                generation.xmlCache().getDocument(sourcePath).diagnostics();
        if (!diagnostics.isEmpty() && (hasRenderedPage(sourcePath, outputPath) || isWellFormed(outputPath))) {
            throw new DiagnosticException(generation.toDisplayPaths(diagnostics));
        }
    }

    private boolean hasRenderedPage(String sourcePath, String outputPath) {
        return outputPath.endsWith(".xml")
                && isExported(Router.toRenderedPath(outputPath))
                && generation.files().getVersion(Router.toRenderedPath(sourcePath)) == null;
    }

    private boolean isExported(String outputPath) {
        try {
            return Files.isRegularFile(outputDirectory.resolve(outputPath));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private boolean isWellFormed(String outputPath) throws IOException {
        try (InputStream copy = Files.newInputStream(outputDirectory.resolve(outputPath))) {
            NamePoolLimiter.runUnlimited(
                    () -> generation.xmlCache().getEngine().parse(new InputSource(copy), outputPath));
            return true;
        } catch (DiagnosticException e) {
            return false;
        }
    }
}
