package dev.platen.sources.csv;

import static java.util.Objects.requireNonNullElse;

import dev.platen.site.PageRequest;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.IcuMessage;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.i18n.MessageCatalog;
import dev.platen.site.i18n.MessageFormatter;
import dev.platen.site.pages.FilenameTemplate;
import dev.platen.sources.CachedSource;
import dev.platen.sources.loader.GlobSourceLoader;
import dev.platen.sources.loader.SourceKey;
import dev.platen.sources.loader.SqlSourceLoader;
import java.io.Writer;
import java.text.DecimalFormatSymbols;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A {@code <csv>}: a page that responds with a source's rows.
 *
 * @param separator null for the separator that spreadsheets expect in the page's language
 * @param columns the message key of each column's heading, or "" to use its name; empty to select all columns
 * @param urlColumns the columns whose paths are written as absolute URLs
 */
public record CsvDownloadDefinition(
        CachedSource source,
        FilenameTemplate filename,
        boolean required,
        @Nullable Separator separator,
        Map<String, String> columns,
        Set<String> urlColumns) {

    enum Separator {
        COMMA(','),
        SEMICOLON(';'),
        TAB('\t');

        final char character;

        Separator(char character) {
            this.character = character;
        }
    }

    public static CsvDownloadDefinition read(DefinitionElement csv, CachedSource source, MessageCatalog messages) {
        if (!(source.loader() instanceof SqlSourceLoader || source.loader() instanceof GlobSourceLoader)) {
            csv.report("only <sql> and <files> have rows to download");
        }
        Map<String, String> columns = new LinkedHashMap<>();
        Set<String> urlColumns = new HashSet<>();
        csv.getChildrenByKey("column", "name").forEach((name, column) -> {
            messages.requireKey(column.getAttribute("label"), column::report);
            columns.put(name, requireNonNullElse(column.getAttribute("label"), ""));
            if (column.getBoolean("url", false)) {
                urlColumns.add(name);
            }
        });
        return new CsvDownloadDefinition(
                source,
                new FilenameTemplate(requireNonNullElse(csv.getAttribute("filename"), source.name() + ".csv")),
                csv.getBoolean("required", false),
                csv.getEnum("separator", Separator.class),
                columns,
                urlColumns);
    }

    String createFilename(PageRequest request) {
        SourceKey values = SourceKey.of(filename.getNames(), request, null);
        return filename.expand(values::getText);
    }

    /** Creates a writer with the headings and separators of the request's language. */
    CsvWriter createWriter(Writer out, PageRequest request, String origin) {
        String language = request.localizedPath().language();
        Map<String, IcuMessage> messages = request.generation().messages().getMessages(language);
        Map<String, String> headings = new LinkedHashMap<>();
        columns.forEach((name, key) -> {
            IcuMessage label = messages.get(key);
            headings.put(name, label == null ? name : new MessageFormatter().formatMessage(label, Map.of()));
        });
        boolean decimalComma = separator != Separator.COMMA
                && DecimalFormatSymbols.getInstance(Locale.forLanguageTag(language))
                                .getDecimalSeparator()
                        == ',';
        Separator effectiveSeparator =
                requireNonNullElse(separator, decimalComma ? Separator.SEMICOLON : Separator.COMMA);
        UnaryOperator<String> toUrl = href -> LocalizedPath.isLocal(href)
                ? origin
                        + request.localizedPath()
                                .createLink(
                                        href, request.generation().settings().languages())
                : href;
        return new CsvWriter(
                out,
                effectiveSeparator.character,
                decimalComma,
                headings,
                urlColumns.stream().collect(Collectors.toMap(name -> name, name -> toUrl)));
    }
}
