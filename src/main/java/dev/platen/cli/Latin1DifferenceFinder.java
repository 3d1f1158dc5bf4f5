package dev.platen.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.FileDependency;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlLimits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the ISO-8859-1 files with bytes 80 to 9F that a styled document loads with {@code document()}. Chromium decodes
 * only such a file as ISO-8859-1, and every other as windows-1252.
 */
final class Latin1DifferenceFinder {

    private static final int MAX_DECLARATION_BYTES = 256;
    private static final Pattern DECLARATION =
            Pattern.compile("(?i)<\\?xml\\s[^>]*encoding\\s*=\\s*[\"'](?:iso[-_]?8859[-_]1|latin-?1)[\"']");
    private static final Pattern CONTROL_BYTE = Pattern.compile("[\\x80-\\x9F]");

    private Latin1DifferenceFinder() {}

    /** {@code dependencies} are the files that the render of {@code documentPath} has read. */
    static List<Diagnostic> findDifferences(String documentPath, List<FileDependency> dependencies, SiteFiles files) {
        List<Diagnostic> differences = new ArrayList<>();
        for (FileDependency dependency : dependencies) {
            if (dependency.version() == null || dependency.path().equals(documentPath)) {
                continue;
            }
            String text = readIfLatin1(dependency.path(), files);
            Matcher control = CONTROL_BYTE.matcher(text);
            if (control.find() && !text.contains("http://www.w3.org/1999/XSL/Transform")) {
                differences.add(new Diagnostic(
                        dependency.path(),
                        (int) text.substring(0, control.end()).lines().count(),
                        control.start() - text.lastIndexOf('\n', control.start()),
                        "bytes 80 to 9F are read as windows-1252, whereas Chromium's document() reads control"
                                + " characters; declare the encoding windows-1252"));
            }
        }
        return differences;
    }

    /** Returns an empty string if the file declares another encoding. */
    private static String readIfLatin1(String path, SiteFiles files) {
        try (InputStream file = files.open(path)) {
            String head = new String(file.readNBytes(MAX_DECLARATION_BYTES), ISO_8859_1);
            return DECLARATION.matcher(head).lookingAt()
                    ? head + new String(file.readNBytes((int) XmlLimits.MAX_FILE_SIZE.toBytes()), ISO_8859_1)
                    : "";
        } catch (IOException notAFile) {
            // A dependency can be a directory, or a file that the render has already reported.
            return "";
        }
    }
}
