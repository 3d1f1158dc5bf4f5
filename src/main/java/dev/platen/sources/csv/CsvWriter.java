package dev.platen.sources.csv;

import dev.platen.cache.LoadException;
import dev.platen.sources.sql.ResultColumn;
import dev.platen.sources.sql.RowSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV for spreadsheets, and escapes every cell against formula injection. */
final class CsvWriter implements RowSink {

    /** Spreadsheets skip whitespace before a formula, and some accept full-width signs. */
    private static final Pattern FORMULA =
            Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}\\p{C}]*+[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20]");

    /** Matches where a formula would start inside a cell if the file were opened with a different separator. */
    private static final String INNER_FORMULA =
            "(?<=[,;\\t\\r\\n&&[^%s]])(?=[\" ]*+=|\"*+[+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20])";

    /**
     * Matches what a formula needs to have an effect: a DDE or file reference, a function's arguments other than
     * words, or a final operator, whose operand would come from the next cell.
     */
    private static final String ACTIVE_SYNTAX =
            "[|\\[\\\\\\uFF5C\\uFF08]|\\((?![\\p{L} ,.'’-]*+\\))|(?<!\\p{L})'|[-+*/^&=<>,:][ \"]*+\\z";

    /** Matches before a line that is an item of a dashed list and could have no effect as a formula. */
    private static final String INERT_LIST_ITEM = "(?<=\\n)- (?![^\\r\\n]*?(?:" + ACTIVE_SYNTAX + "))";

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+([.,]\\d+)?");

    /** An output column and its index in the source. */
    private record SelectedColumn(int index, ResultColumn.Kind kind, UnaryOperator<String> converter) {}

    private final Writer out;
    private final char separator;
    private final Pattern innerFormula;
    private final boolean decimalComma;
    private final Map<String, String> headings;
    private final Map<String, UnaryOperator<String>> converters;
    private final List<SelectedColumn> selectedColumns = new ArrayList<>();
    private long rowCount;

    /**
     * Writes the columns that {@code headings} names, in its order, or all if it is empty.
     *
     * @param converters by a key of {@code headings}, a function that is applied to each value of that column
     */
    CsvWriter(
            Writer out,
            char separator,
            boolean decimalComma,
            Map<String, String> headings,
            Map<String, UnaryOperator<String>> converters) {
        this.out = out;
        this.separator = separator;
        this.innerFormula = Pattern.compile(INNER_FORMULA.formatted(separator) + "(?!" + INERT_LIST_ITEM + ")");
        this.decimalComma = decimalComma;
        this.headings = headings;
        this.converters = converters;
    }

    @Override
    public void acceptColumns(List<ResultColumn> columns) {
        List<String> labels = columns.stream().map(ResultColumn::label).toList();
        if (headings.isEmpty()) {
            for (int index = 0; index < columns.size(); index++) {
                selectedColumns.add(new SelectedColumn(index, columns.get(index).kind(), UnaryOperator.identity()));
            }
        }
        for (String name : headings.keySet()) {
            int index = indexOf(name, labels);
            selectedColumns.add(new SelectedColumn(
                    index, columns.get(index).kind(), converters.getOrDefault(name, UnaryOperator.identity())));
        }
        Collection<String> line = headings.isEmpty() ? labels : headings.values();
        // Spreadsheets detect UTF-8 by the byte order mark.
        writeLine(line.stream()
                .map(this::quoteText)
                .collect(Collectors.joining(String.valueOf(separator), "\uFEFF", "")));
    }

    private static int indexOf(String name, List<String> labels) {
        return IntStream.range(0, labels.size())
                .filter(index -> labels.get(index).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() ->
                        new LoadException("<csv> names the column \"" + name + "\", but the source has " + labels));
    }

    @Override
    public void acceptRow(List<@Nullable String> values) {
        StringJoiner line = new StringJoiner(String.valueOf(separator));
        for (SelectedColumn selected : selectedColumns) {
            String value = values.get(selected.index());
            line.add(value == null ? "" : formatCell(selected.converter().apply(value), selected.kind()));
        }
        // Readers skip an empty line.
        writeLine(line.length() == 0 ? "\"\"" : line.toString());
        rowCount++;
    }

    long getRowCount() {
        return rowCount;
    }

    private String formatCell(String value, ResultColumn.Kind kind) {
        return switch (kind) {
            case NUMBER, FLOAT ->
                value.endsWith("INF") ? quoteText(value) : value.replace('.', decimalComma ? ',' : '.');
            case DATE -> value;
            // Spreadsheets treat an RFC 3339 timestamp as text.
            case TIMESTAMP, ZONED_TIMESTAMP -> value.replace('T', ' ').replaceFirst("(\\.\\d+)?Z", "");
            case TEXT, TIME, BINARY -> quoteText(value);
        };
    }

    private String quoteText(String value) {
        boolean formula = FORMULA.matcher(value).lookingAt()
                && !NEGATIVE_NUMBER.matcher(value).matches();
        return (formula ? "\"'" : "\"")
                + innerFormula.matcher(value).replaceAll("'").replace("\"", "\"\"")
                + '"';
    }

    private void writeLine(String line) {
        try {
            out.append(line).append("\r\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
