package dev.platen.xml.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvDocumentTest {

    private static String convertCsv(String text) {
        return convertCsv(text.getBytes(UTF_8));
    }

    private static String convertCsv(byte[] bytes) {
        return TextFormatsFixture.serializeDocument(new MemorySite().withFile("data/a.csv", bytes), "data/a.csv");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,Unit price,note\nZoé,1234.5,\"a, b\"\nBob,2,\n",
                "\uFEFFname;Unit price;note\r\nZoé;1234,5;a, b\r\nBob;2;\r\n",
                "name\tUnit price\tnote\rZoé\t1.234,5\ta, b\rBob\t2",
                "name,Unit price,note\nZoé,\"1,234.5\",\"a, b\"\nBob,2,\n",
                "name,Unit price,note\nZoé,\"1\u202F234,5\",\"a, b\"\nBob,2,\n",
                "```csv\nname,Unit price,note\nZoé,1234.5,\"a, b\"\nBob,2,\n```\n",
                "sep=|\nname|Unit price|note\nZoé|1234.5|a, b\nBob|2|\n",
                "Price list;;\nMarch, 2030;;\n;;\nname;Unit price;note\n;;\nZoé;1234,5;a, b\n\nBob;2;\n;;\n",
                "Price list\nname,Unit price,note\nZoé,1234.5,\"a, b\"\nBob,2,\n",
                ",,,,\n,name,Unit price,note,\n, Zoé\u00A0, 1234.5 , \"a, b\" ,\n,Bob,2,,\n"
            })
    void spreadsheetFormsGiveTheSameRows(String text) {
        assertThat(convertCsv(text))
                .isEqualTo("<rows><row><name>Zoé</name><Unit_price>1234.5</Unit_price><note>a, b</note></row>"
                        + "<row><name>Bob</name><Unit_price>2</Unit_price></row></rows>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"007", "192.168.100.200", "555 123 456", "1.234", "1.200.300", "01/02/2030", "+4930123"})
    void valueThatIsNoLocalizedNumberIsUnchanged(String value) {
        assertThat(convertCsv("a,b\nx," + value)).contains("<b>" + value + "</b>");
    }

    @Test
    void numberInTextColumnIsUnchanged() {
        assertThat(convertCsv("a;b\nx;1,2\ny;all\nz;none")).contains("<b>1,2</b>");
    }

    @Test
    void otherColumnResolvesAmbiguousNumber() {
        assertThat(convertCsv("a;b;c\n1,5;1,234;1.234")).contains("<a>1.5</a><b>1.234</b><c>1234</c>");
    }

    @Test
    void quotedCellRetainsQuotesAndLineBreaks() {
        assertThat(convertCsv("a,a\r\n\"x\r\n\"\"y\"\"\",<b>\u0001"))
                .isEqualTo("<rows><row><a>x\n\"y\"</a><a_2>&lt;b&gt;\uFFFD</a_2></row></rows>");
    }

    @Test
    void singleColumnIsRead() {
        assertThat(convertCsv("name\nAnn\n\"Lee, Bo\""))
                .isEqualTo("<rows><row><name>Ann</name></row><row><name>Lee, Bo</name></row></rows>");
    }

    @Test
    void emptyFileHasNoRows() {
        assertThat(convertCsv("\n")).isEqualTo("<rows/>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a;b/x;1,234                   | 2 | decimal="comma"
            a;b/x;1.234                   | 2 | decimal="point"
            a,b;c/1,2;3                   | 1 | separator="semicolon"
            a,b/1,2/"x/y",3/4,5,6         | 5 | cell 3 has no heading on line 1
            a,b/1,2/"x,3/4,5              | 3 | no closing quote
            price/1,5/2,5                 | 2 | header-line="2"
            name,/Ann,Lee/Bo,Ray          | 2 | header-line="2"
            Report,2030,/a,b,c/1,2,3      | 2 | header-line
            a;b/x;1,5/y;2,5/Total:;4      | 4 | footer-rows="1"
            a,b,c/,(m),kg/x,1,2/y,3,4     | 2 | header-rows="2"
            """)
    void ambiguousOrMalformedFileNamesLineAndCause(String text, int line, String cause) {
        assertThat(convertCsv(text.replace('/', '\n')))
                .startsWith("data/a.csv:" + line + ":")
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, 2:3, windows-1252", "x-UTF-16LE-BOM, 1:1, UTF-16LE", "UTF-16BE, 1:1, UTF-16BE"})
    void otherEncodingIsNamedWithTheAttribute(String encoding, String location, String expectedName) {
        assertThat(convertCsv("name,n\nZoé,1\n".getBytes(Charset.forName(encoding))))
                .startsWith("data/a.csv:" + location + ": the file is not valid UTF-8")
                .contains("encoding=\"" + expectedName + "\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x,1/y,2/z,3", "Shell,1/BP,2/Total,7", "x,1/y,2/Sumatra,3", "x,none/y,1/z,2"})
    void recordThatResemblesTotalsOrUnitsIsRetained(String rows) {
        assertThat(convertCsv("a,b\n" + rows.replace('/', '\n')).split("<row>", -1))
                .hasSize(4);
    }

    @Test
    void nulIsNotReportedAsAnotherEncoding() {
        assertThat(convertCsv("name,n\nZoé\0,1\n"))
                .isEqualTo("data/a.csv:2:4: the file has a NUL character (U+0000); remove it");
    }

    @Test
    void tooManyColumnsAreRejected() {
        assertThat(convertCsv("a,".repeat(1_000) + "a")).contains("limit of 1000 columns");
    }
}
