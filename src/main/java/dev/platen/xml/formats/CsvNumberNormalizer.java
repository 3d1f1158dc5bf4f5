package dev.platen.xml.formats;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.formats.CsvOptions.Decimal;
import dev.platen.xml.formats.CsvTable.Row;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites numbers such as {@code 1.234,5} and {@code 1,234.5} as XPath reads them, in columns of mostly numbers. */
final class CsvNumberNormalizer {

    private static final int MAX_NUMBER_LENGTH = 40;
    private static final Pattern POINT_NUMBER = compileNumberPattern("\\.", ",");
    private static final Pattern COMMA_NUMBER = compileNumberPattern(",", "\\.");
    private static final Pattern GROUP_SEPARATOR = Pattern.compile("[\\h'’]");

    private CsvNumberNormalizer() {}

    /** Without decimals, groups that could be a telephone number or an IP address are not a number. */
    private static Pattern compileNumberPattern(String decimal, String group) {
        return Pattern.compile("[-+−]?(\\d+(D\\d+)?([eE][-+]\\d+)?"
                .concat("|[1-9]\\d{0,2}((G\\d{3}){1,2}|([\u00A0\u202F'’]\\d{3})+|((G|[\\h'’])\\d{3})+D\\d+))")
                .replace("D", decimal)
                .replace("G", group));
    }

    /**
     * Converts the cells of {@code rows} in place. The decimal separator of a column is {@code declared}, else the one
     * that its own numbers imply, else the one that the other columns imply.
     *
     * @param commaSeparated whether the file is in the standard format, in which {@code 1.234} is not ambiguous
     * @throws DiagnosticException if a number is ambiguous
     */
    static void normalizeNumbers(
            String path, List<Row> rows, int columnCount, @Nullable Decimal declared, boolean commaSeparated) {
        if (declared == Decimal.NONE) {
            return;
        }
        List<List<Row>> numbersByColumn = new ArrayList<>();
        Set<Decimal> impliedByFile = EnumSet.noneOf(Decimal.class);
        for (int column = 0; column < columnCount; column++) {
            numbersByColumn.add(findNumberRows(rows, column));
            impliedByFile.addAll(findImpliedSeparators(numbersByColumn.get(column), column));
        }
        for (int column = 0; column < columnCount; column++) {
            List<Row> numberRows = numbersByColumn.get(column);
            Set<Decimal> candidates = declared == null ? findImpliedSeparators(numberRows, column) : Set.of(declared);
            if (candidates.isEmpty()) {
                candidates = impliedByFile;
            }
            for (Row row : numberRows) {
                String cell = row.getCell(column);
                String number = convertNumber(cell, candidates, commaSeparated);
                if (number == null) {
                    throw new DiagnosticException(new Diagnostic(
                            path,
                            row.line(),
                            1,
                            ("the number %s is ambiguous: its separator may mark decimals or thousands;"
                                            + " set decimal=\"point\" or decimal=\"comma\" on <file>")
                                    .formatted(cell)));
                }
                row.cells().set(column, number);
            }
        }
    }

    /** Returns the rows that have a number in {@code column}; none if most of its values are text. */
    private static List<Row> findNumberRows(List<Row> rows, int column) {
        List<Row> filledRows =
                rows.stream().filter(row -> !row.getCell(column).isEmpty()).toList();
        List<Row> numberRows =
                filledRows.stream().filter(row -> isNumber(row.getCell(column))).toList();
        return 2 * numberRows.size() >= filledRows.size() ? numberRows : List.of();
    }

    static boolean isNumber(String cell) {
        return parseNumber(cell, Decimal.POINT) != null || parseNumber(cell, Decimal.COMMA) != null;
    }

    private static Set<Decimal> findImpliedSeparators(List<Row> numberRows, int column) {
        Set<Decimal> implied = EnumSet.noneOf(Decimal.class);
        for (Row row : numberRows) {
            String cell = row.getCell(column);
            if (cell.contains(".") && parseNumber(cell, Decimal.COMMA) == null) {
                implied.add(Decimal.POINT);
            } else if (cell.contains(",") && parseNumber(cell, Decimal.POINT) == null) {
                implied.add(Decimal.COMMA);
            }
        }
        return implied;
    }

    /** Returns null if {@code cell} is ambiguous. */
    private static @Nullable String convertNumber(String cell, Set<Decimal> candidates, boolean commaSeparated) {
        if (candidates.size() == 1) {
            String number = parseNumber(cell, candidates.iterator().next());
            return number == null ? cell : number;
        }
        String withPoint = parseNumber(cell, Decimal.POINT);
        String withComma = parseNumber(cell, Decimal.COMMA);
        if (withPoint == null || withComma == null || withPoint.equals(withComma)) {
            // Without a decimal comma in the file, 1.234.567 is as likely a version as a number.
            return withPoint != null ? withPoint : cell.contains(",") ? withComma : cell;
        }
        return commaSeparated && candidates.isEmpty() && !cell.contains(",") ? withPoint : null;
    }

    private static @Nullable String parseNumber(String cell, Decimal decimal) {
        Pattern pattern = decimal == Decimal.POINT ? POINT_NUMBER : COMMA_NUMBER;
        if (cell.length() > MAX_NUMBER_LENGTH || !pattern.matcher(cell).matches()) {
            return null;
        }
        String number = GROUP_SEPARATOR.matcher(cell).replaceAll("").replace('−', '-');
        return decimal == Decimal.POINT
                ? number.replace(",", "")
                : number.replace(".", "").replace(',', '.');
    }
}
