package dev.platen.xml.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to read a CSV file. A null component is detected from the file.
 *
 * @param headerLine the 1-based line of the header
 * @param headerRowCount the number of rows of the header, of which the first has the column names
 * @param footerRowCount the number of rows at the end that are not data
 */
public record CsvOptions(
        Charset encoding,
        @Nullable Separator separator,
        @Nullable Decimal decimal,
        @Nullable Integer headerLine,
        @Nullable Integer headerRowCount,
        @Nullable Integer footerRowCount) {

    static final CsvOptions DETECT = new CsvOptions(UTF_8, null, null, null, null, null);

    /** The character between two cells. */
    public enum Separator {
        COMMA(','),
        SEMICOLON(';'),
        TAB('\t'),
        PIPE('|');

        final char character;

        Separator(char character) {
            this.character = character;
        }
    }

    /** The decimal separator of a file's numbers. With {@link #NONE}, no number is converted. */
    public enum Decimal {
        POINT,
        COMMA,
        NONE
    }
}
