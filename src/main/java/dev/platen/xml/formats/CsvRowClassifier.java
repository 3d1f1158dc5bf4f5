package dev.platen.xml.formats;

import dev.platen.xml.formats.CsvTable.Row;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Detects the rows of a spreadsheet that describe its data, and would corrupt a count or a sum as records. */
final class CsvRowClassifier {

    /** Fewer records than this do not show the type or the sum of a column. */
    private static final int MIN_RECORD_COUNT = 2;

    /** A spreadsheet saves rounded values, whose sum differs from the rounded total. */
    private static final double RELATIVE_TOLERANCE = 0.01;

    private static final Pattern TOTAL_LABEL = Pattern.compile(
            "(?iu)(grand )?(tota+l(e?s|[ei])?|su(m|mm?[ae])|somme|(ins)?gesamt|razem|celkem|итого|всего|合計|合计|总计|합계)(\\P{L}.*)?");
    private static final Pattern NORMALIZED_NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?([eE][-+]\\d+)?");

    private CsvRowClassifier() {}

    /** Whether each value of the first row is text, in a column whose other values are all numbers. */
    static boolean startsWithUnits(List<Row> rows) {
        if (rows.size() <= MIN_RECORD_COUNT) {
            return false;
        }
        Row first = rows.get(0);
        return findFilledColumns(first).allMatch(column -> {
            List<String> values = getValues(rows.subList(1, rows.size()), column);
            return !CsvNumberNormalizer.isNumber(first.getCell(column))
                    && values.size() >= MIN_RECORD_COUNT
                    && values.stream().allMatch(CsvNumberNormalizer::isNumber);
        });
    }

    /** Whether the last row is labelled as a total, and has the sum of a column. Numbers must be normalized. */
    static boolean endsWithTotals(List<Row> rows) {
        if (rows.isEmpty()) {
            return false;
        }
        Row last = rows.get(rows.size() - 1);
        List<Row> records = rows.subList(0, rows.size() - 1);
        return findFilledColumns(last)
                        .limit(1)
                        .anyMatch(column ->
                                TOTAL_LABEL.matcher(last.getCell(column)).matches())
                && findFilledColumns(last).anyMatch(column -> isSum(last.getCell(column), getValues(records, column)));
    }

    private static boolean isSum(String cell, List<String> values) {
        List<String> numbers =
                values.stream().filter(NORMALIZED_NUMBER.asMatchPredicate()).toList();
        if (numbers.size() < MIN_RECORD_COUNT
                || !NORMALIZED_NUMBER.matcher(cell).matches()) {
            return false;
        }
        double sum = numbers.stream().mapToDouble(Double::parseDouble).sum();
        return Math.abs(sum - Double.parseDouble(cell)) < RELATIVE_TOLERANCE * Math.abs(sum);
    }

    private static IntStream findFilledColumns(Row row) {
        return IntStream.range(0, row.cells().size())
                .filter(column -> !row.getCell(column).isEmpty());
    }

    private static List<String> getValues(List<Row> rows, int column) {
        return rows.stream()
                .map(row -> row.getCell(column))
                .filter(cell -> !cell.isEmpty())
                .toList();
    }
}
