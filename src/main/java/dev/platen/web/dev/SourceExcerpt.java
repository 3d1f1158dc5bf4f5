package dev.platen.web.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlLimits;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** The source line of a diagnostic, with {@link #CONTEXT_LINES} lines before and after it. */
final class SourceExcerpt {

    private static final int CONTEXT_LINES = 2;
    private static final int MAX_LINE_LENGTH = 240;

    record Line(int number, String text) {}

    private SourceExcerpt() {}

    /** Returns an empty list if the file is outside the site or has been deleted. */
    static List<Line> of(Diagnostic diagnostic, SiteFiles files, SecretMasker secrets) {
        String text;
        try (InputStream file = files.open(diagnostic.file())) {
            text = new String(file.readNBytes((int) XmlLimits.MAX_FILE_SIZE.toBytes()), UTF_8);
        } catch (IOException e) {
            return List.of();
        }
        int firstLineNumber = Math.max(1, diagnostic.line() - CONTEXT_LINES);
        List<Line> lines = new ArrayList<>();
        secrets.maskSource(diagnostic.file(), text)
                .lines()
                .skip(firstLineNumber - 1)
                .limit(diagnostic.line() + CONTEXT_LINES - firstLineNumber + 1)
                .forEachOrdered(line -> lines.add(
                        new Line(firstLineNumber + lines.size(), truncateAroundColumn(diagnostic.column(), line))));
        return lines;
    }

    /** Limits the line to {@link #MAX_LINE_LENGTH} characters, since a whole document may be on one line. */
    private static String truncateAroundColumn(int column, String line) {
        int start = Math.max(0, Math.min(column - MAX_LINE_LENGTH / 2, line.length() - MAX_LINE_LENGTH));
        int end = Math.min(line.length(), start + MAX_LINE_LENGTH);
        return (start > 0 ? "…" : "") + line.substring(start, end) + (end < line.length() ? "…" : "");
    }
}
