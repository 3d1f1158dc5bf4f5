package dev.platen.xml.formats;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.text.UnicodeSet.SpanCondition;
import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.XmlLimits;
import dev.platen.xml.formats.CsvOptions.Separator;
import dev.platen.xml.formats.CsvTable.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a CSV file as spreadsheets save it. Where the file is ambiguous, the error names the option to set. */
public final class CsvTableReader {

    /** The number of rows from which the separator is detected. */
    private static final int SAMPLE_ROW_COUNT = 100;

    private static final int MAX_COLUMNS = 1_000;
    private static final int MIN_ENCODING_CONFIDENCE_PERCENT = 50;
    private static final UnicodeSet SPACES = new UnicodeSet("[:White_Space:]").freeze();
    private static final Pattern CODE_FENCE = Pattern.compile("(?i)`{3,} *(csv|tsv|text)?");
    private static final Pattern SEPARATOR_DECLARATION = Pattern.compile("(?i)\"?sep=([,;\\t|])\"?(?=\\n)");

    /** The most frequent width of more than one cell that a separator yields, and the number of rows that have it. */
    private record SeparatorScore(Separator separator, long rowCount, int width) {

        static final Comparator<SeparatorScore> ORDER =
                Comparator.comparingLong(SeparatorScore::rowCount).thenComparingInt(SeparatorScore::width);
    }

    private final String path;
    private final CsvOptions options;

    private CsvTableReader(String path, CsvOptions options) {
        this.path = path;
        this.options = options;
    }

    /** Throws {@link DiagnosticException} if the file is missing, malformed, ambiguous or exceeds {@code maxBytes}. */
    public static CsvTable readTable(String path, DependencyRecorder files, CsvOptions options, long maxBytes) {
        String text = TextFiles.readText(
                path, files, maxBytes, options.encoding(), bytes -> suggestEncoding(bytes, options.encoding()));
        return new CsvTableReader(path, options).parseTable(text);
    }

    private static String suggestEncoding(byte[] bytes, Charset encoding) {
        CharsetMatch match = new CharsetDetector().setText(bytes).detect();
        boolean confident = match != null
                && match.getConfidence() >= MIN_ENCODING_CONFIDENCE_PERCENT
                && !List.of("ISO-8859-1", encoding.name()).contains(match.getName());
        return "it may be %s. Save it as UTF-8, or set encoding=\"%1$s\" on <file>"
                .formatted(confident ? match.getName() : "windows-1252");
    }

    private CsvTable parseTable(String content) {
        Matcher declaration = SEPARATOR_DECLARATION.matcher(content);
        String text = declaration.lookingAt() ? content.substring(declaration.end()) : content;
        char separator = options.separator() != null
                ? options.separator().character
                : declaration.lookingAt() ? declaration.group(1).charAt(0) : detectSeparator(text);
        List<Row> rows = new ArrayList<>();
        parseRows(text, separator, Integer.MAX_VALUE, rows);
        removeCodeFences(rows);
        if (rows.isEmpty()) {
            if (options.headerLine() != null) {
                throw createError(1, "the file has no row at header-line=\"" + options.headerLine() + "\"");
            }
            return new CsvTable(List.of(), List.of());
        }
        int headerIndex = options.headerLine() == null ? findHeaderIndex(rows) : 0;
        int endIndex = Math.max(headerIndex + 1, rows.size() - requireNonNullElse(options.footerRowCount(), 0));
        List<Row> table = removeEmptyColumns(rows.subList(headerIndex, endIndex));
        Row header = table.get(0);
        List<Row> dataRows =
                table.subList(Math.min(requireNonNullElse(options.headerRowCount(), 1), table.size()), table.size());
        dataRows.forEach(row -> requireHeadings(row, header));
        CsvNumberNormalizer.normalizeNumbers(
                path, dataRows, header.cells().size(), options.decimal(), separator == ',');
        if (options.headerRowCount() == null && CsvRowClassifier.startsWithUnits(dataRows)) {
            throw createError(
                    dataRows.get(0).line(),
                    "this row may contain units, because it has only text in columns of numbers."
                            + " Set header-rows=\"2\" on <file> to skip it, or header-rows=\"1\" if it is data");
        }
        if (options.footerRowCount() == null && CsvRowClassifier.endsWithTotals(dataRows)) {
            throw createError(
                    dataRows.get(dataRows.size() - 1).line(),
                    "this row contains the totals of the rows above it."
                            + " Set footer-rows=\"1\" on <file> to skip it, or footer-rows=\"0\" if it is data");
        }
        return new CsvTable(XmlNames.toUniqueElementNames(header.cells()), dataRows);
    }

    /** Removes the lines around a table that was copied from Markdown. */
    private static void removeCodeFences(List<Row> rows) {
        rows.removeIf(row ->
                row.cells().size() == 1 && CODE_FENCE.matcher(row.getCell(0)).matches());
    }

    /** Adds up to {@code maxRowCount} rows that are not empty to {@code rows}, starting at the declared header. */
    private void parseRows(String text, char separator, int maxRowCount, List<Row> rows) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        int skippedLineCount = options.headerLine() == null ? 0 : options.headerLine() - 1;
        String table = text.lines().skip(skippedLineCount).collect(Collectors.joining("\n"));
        int line = skippedLineCount + 1;
        long columnCount = 0;
        try (CSVParser parser = CSVParser.parse(table, format)) {
            for (Iterator<CSVRecord> records = parser.iterator(); rows.size() < maxRowCount && records.hasNext(); ) {
                HeapGuard.checkHeap();
                Row row = new Row(
                        line,
                        records.next().stream().map(CsvTableReader::stripCell).toList());
                if (row.countValues() > 0) {
                    columnCount = Math.max(columnCount, row.cells().size());
                    if (columnCount > MAX_COLUMNS || columnCount * rows.size() > XmlLimits.MAX_NODES) {
                        throw createError(
                                line,
                                "the file has more than the limit of %s columns or %s cells"
                                        .formatted(MAX_COLUMNS, XmlLimits.MAX_NODES));
                    }
                    rows.add(row);
                }
                line = skippedLineCount + (int) parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw createError(
                    line,
                    "a quoted cell has no closing quote, or has text after it; write a quote within a cell as \"\"");
        }
    }

    /** Unlike {@link String#strip}, this removes no-break spaces too. */
    private static String stripCell(String cell) {
        int endIndex = SPACES.spanBack(cell, SpanCondition.SIMPLE);
        return endIndex == 0 ? "" : cell.substring(SPACES.span(cell, SpanCondition.SIMPLE), endIndex);
    }

    private char detectSeparator(String text) {
        List<SeparatorScore> scores = Stream.of(Separator.values())
                .map(separator -> scoreSeparator(text, separator))
                .sorted(SeparatorScore.ORDER.reversed())
                .toList();
        SeparatorScore best = scores.get(0);
        if (best.rowCount() > 0 && SeparatorScore.ORDER.compare(best, scores.get(1)) == 0) {
            throw createError(
                    1,
                    "the separator is ambiguous; set separator=\"%s\" or separator=\"%s\" on <file>"
                            .formatted(formatName(best), formatName(scores.get(1))));
        }
        return best.separator().character;
    }

    private static String formatName(SeparatorScore score) {
        return score.separator().name().toLowerCase(Locale.ROOT);
    }

    private SeparatorScore scoreSeparator(String text, Separator separator) {
        List<Row> rows = new ArrayList<>();
        try {
            parseRows(text, separator.character, SAMPLE_ROW_COUNT, rows);
        } catch (DiagnosticException malformed) {
            // The rows before the error are scored. If this separator is selected, the full parse reports the error.
        }
        Map<Integer, Long> rowCountsByWidth = rows.stream()
                .filter(row -> row.cells().size() > 1)
                .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
        return rowCountsByWidth.entrySet().stream()
                .map(entry -> new SeparatorScore(separator, entry.getValue(), entry.getKey()))
                .max(SeparatorScore.ORDER)
                .orElse(new SeparatorScore(separator, 0, 1));
    }

    /** Skips the title rows, which have one value where the table has several columns. */
    private int findHeaderIndex(List<Row> rows) {
        int index = IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).countValues() > 1)
                .findFirst()
                .orElse(0);
        if (index == 0) {
            return 0;
        }
        Row header = rows.get(index);
        Row title = rows.get(index - 1);
        // The same rows could be a header without one of its headings, or one column with unquoted separators.
        boolean adjacent = title.line() + 1 == header.line();
        if (index > rows.size() - index + 1
                || (adjacent && header.countValues() == 2)
                || (adjacent && header.cells().stream().anyMatch(CsvNumberNormalizer::isNumber))) {
            throw createError(
                    header.line(),
                    ("the header is ambiguous: line %s has one value, and this line has %s."
                                    + " Set header-line=\"%s\" on <file> if this line is the header")
                            .formatted(rows.get(0).line(), header.countValues(), header.line()));
        }
        return index;
    }

    /** Returns rows with mutable cells, without the columns that have neither a heading nor a value. */
    private static List<Row> removeEmptyColumns(List<Row> rows) {
        BitSet filledColumns = new BitSet();
        for (Row row : rows) {
            IntStream.range(0, row.cells().size())
                    .filter(column -> !row.getCell(column).isEmpty())
                    .forEach(filledColumns::set);
        }
        return rows.stream()
                .map(row -> new Row(
                        row.line(),
                        filledColumns.stream()
                                .filter(column -> column < row.cells().size())
                                .mapToObj(row::getCell)
                                .collect(Collectors.toCollection(ArrayList::new))))
                .toList();
    }

    /** The first column needs no heading, because exports leave that of the row labels empty. */
    private void requireHeadings(Row row, Row header) {
        for (int column = 1; column < row.cells().size(); column++) {
            if (!row.getCell(column).isEmpty() && header.getCell(column).isEmpty()) {
                throw createError(
                        row.line(),
                        ("cell %s has no heading on line %s. Quote a cell that contains the separator,"
                                        + " or set separator or header-line on <file>")
                                .formatted(column + 1, header.line()));
            }
        }
    }

    private DiagnosticException createError(int line, String message) {
        return new DiagnosticException(new Diagnostic(path, line, 1, message));
    }
}
