package dev.platen.sources.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.sources.sql.ResultColumn;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWriterTest {

    private static String formatCell(String value, ResultColumn.Kind kind) {
        StringWriter out = new StringWriter();
        CsvWriter csv = new CsvWriter(out, ';', true, Map.of(), Map.of());
        csv.acceptColumns(List.of(new ResultColumn("=a", kind)));
        csv.acceptRow(Collections.singletonList(value));
        assertThat(out.toString()).startsWith("\uFEFF\"'=a\"\r\n").endsWith("\r\n");
        return out.toString()
                .substring("\uFEFF\"'=a\"\r\n".length(), out.toString().length() - 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1+1", "@SUM(A1)", "\tx", "\rx", "  =1", "\u00A0=1", "\uFF1D1", "-"})
    void escapesLeadingFormula(String text) {
        assertThat(formatCell(text, ResultColumn.Kind.TEXT)).isEqualTo("\"'" + text + "\"");
    }

    @Test
    void escapesFormulaAfterOtherSeparator() {
        assertThat(formatCell("x,=1\t@a\n-b, =2,\"+3", ResultColumn.Kind.TEXT))
                .isEqualTo("\"x,'=1\t'@a\n'-b,' =2,'\"\"+3\"");
        assertThat(formatCell("Ann, +33 1, @ann, a-b", ResultColumn.Kind.TEXT)).isEqualTo("\"Ann, +33 1, @ann, a-b\"");
    }

    @Test
    void doesNotEscapeDashedListInsideCell() {
        String list = "To change:\n- the pace (too fast, really)\r\n- l'atelier, 2 + 2 hours!\n- more coffee 👍";

        assertThat(formatCell(list, ResultColumn.Kind.TEXT)).isEqualTo('"' + list + '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- SUM(A1)",
                "- SUM (1)",
                "- a(b(c))",
                "- a|b!c",
                "- [a.xls]b!A1",
                "- 'a.ods'#b.A1",
                "- 1 & ",
                "- 1&\""
            })
    void escapesListItemThatCouldActAsFormula(String item) {
        assertThat(formatCell("x\n" + item, ResultColumn.Kind.TEXT))
                .isEqualTo("\"x\n'" + item.replace("\"", "\"\"") + '"');
    }

    @Test
    void doesNotEscapeNegativeNumber() {
        assertThat(formatCell("-1.5", ResultColumn.Kind.NUMBER)).isEqualTo("-1,5");
        assertThat(formatCell("-15", ResultColumn.Kind.TEXT)).isEqualTo("\"-15\"");
    }

    @Test
    void quotesSeparatorsAndLineBreaks() {
        assertThat(formatCell("a\";=1\r\nb", ResultColumn.Kind.TEXT)).isEqualTo("\"a\"\";=1\r\nb\"");
    }

    @Test
    void writesSingleNullAsEmptyQuotedCell() {
        assertThat(formatCell(null, ResultColumn.Kind.TEXT)).isEqualTo("\"\"");
    }
}
