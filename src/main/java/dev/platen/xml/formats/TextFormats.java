package dev.platen.xml.formats;

import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlLimits;
import dev.platen.xml.saxon.XmlEngine;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.xml.sax.XMLReader;

/** Selects the parser of a site's file by its extension. */
public final class TextFormats {

    private TextFormats() {}

    /** Whether the extension of {@code path} is that of XML, CSV or Markdown. */
    public static boolean hasDocumentExtension(String path) {
        return hasExtension(path, ".xml") || isCsv(path) || isMarkdown(path);
    }

    public static boolean isCsv(String path) {
        return hasExtension(path, ".csv", ".tsv");
    }

    private static boolean isMarkdown(String path) {
        return hasExtension(path, ".md", ".markdown");
    }

    private static boolean hasExtension(String path, String... extensions) {
        return !SiteFiles.isUrl(path)
                && Stream.of(extensions).anyMatch(extension -> StringUtils.endsWithIgnoreCase(path, extension));
    }

    /**
     * Reads a CSV or Markdown file, and returns a parser that emits its XML. Returns null for any other file.
     *
     * @throws dev.platen.diagnostics.DiagnosticException if the file is malformed
     */
    public static @Nullable XMLReader createParser(String path, DependencyRecorder files, XmlEngine engine) {
        if (isCsv(path)) {
            CsvTable table = CsvTableReader.readTable(path, files, CsvOptions.DETECT, XmlLimits.MAX_CSV_SIZE.toBytes());
            return new DocumentEmitter(path, table::emit);
        }
        return isMarkdown(path) ? new DocumentEmitter(path, MarkdownDocument.read(path, files, engine)::emit) : null;
    }
}
