package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random expressions, from a fixed seed, have the values that libxslt gives them. */
class DifferentialTest {

    private static final int EXPRESSION_COUNT = 1_500;

    private final Random random = new Random(1999_11_16);

    @TempDir
    private Path directory;

    private void assertMatchesLibxslt(Supplier<String> expression) throws Exception {
        List<String> expressions =
                Stream.generate(expression).limit(EXPRESSION_COUNT).toList();
        String stylesheet = TestStylesheets.withExpressions(expressions, "&#10;");
        List<String> expected =
                List.of(Xsltproc.render(stylesheet, "<r/>", directory).split("\n", -1));
        List<String> actual = List.of(TestStylesheets.render(stylesheet, "<r/>").split("\n", -1));

        assertThat(actual).hasSize(EXPRESSION_COUNT);
        assertThat(IntStream.range(0, EXPRESSION_COUNT)
                        .filter(i -> !actual.get(i).equals(normalizeNumber(expected.get(i))))
                        .mapToObj(i -> expressions.get(i) + " is " + actual.get(i) + ", not " + expected.get(i))
                        .limit(20))
                .isEmpty();
    }

    /** Corrects libxslt's two deviations in number formatting: an exponent, and a superfluous digit. */
    private static String normalizeNumber(String value) {
        if (value.matches("-?[\\d.]+e[+-]\\d+")) {
            return new BigDecimal(value).stripTrailingZeros().toPlainString();
        }
        if (value.matches("-?[89]\\.\\d{15}")) {
            BigDecimal shorter = new BigDecimal(value).round(new MathContext(15));
            if (shorter.doubleValue() == Double.parseDouble(value)) {
                return shorter.stripTrailingZeros().toPlainString();
            }
        }
        return value;
    }

    private String pickRandom(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Uses division, because libxslt parses decimal fractions less precisely. */
    private String generateNumber() {
        return "(" + pickRandom("", "", "-") + random.nextInt((int) Math.pow(10, random.nextInt(1, 9))) + " div "
                + pickRandom("1", "1", "8", "10", "100", "1000", "3", "7") + ")";
    }

    private String generateValue() {
        return random.nextInt(3) > 0
                ? generateNumber()
                : pickRandom("''", "'x'", "' 12 '", "'-.5'", "true()", "false()", "/r", "/no", "0");
    }

    private String generateText() {
        return Stream.generate(() -> pickRandom("a", "b", "A", " ", ",", "é", "𝄞", "%41", "/", "1"))
                .limit(random.nextInt(7))
                .collect(Collectors.joining("", "'", "'"));
    }

    private String generateDate() {
        String year = "%04d".formatted(random.nextInt(1890, 2110));
        String month = year + "-%02d".formatted(random.nextInt(1, 13));
        String day = month + "-%02d".formatted(random.nextInt(1, 32));
        String time = "%02d:%02d:%02d%s"
                .formatted(random.nextInt(24), random.nextInt(60), random.nextInt(60), pickRandom("", "", ".5"));
        return "'" + pickRandom(year, month, day, day, day + "T" + time, day + "T" + time, time)
                + pickRandom("", "", "Z", "+02:00", "-09:30") + "'";
    }

    private String generateDuration() {
        return "'" + pickRandom("", "-") + "P" + pickRandom("", "1Y", "14M", "2Y1M")
                + pickRandom("1D", "45D", "0D", "400D") + pickRandom("", "T25H", "T90M", "T1H1M1.5S") + "'";
    }

    @Test
    void arithmeticMatchesLibxslt() throws Exception {
        assertMatchesLibxslt(() -> pickRandom("", "", "", "round", "floor", "ceiling") + "(" + generateValue()
                + pickRandom(" + ", " - ", " * ", " div ", " mod ") + generateValue() + ")");
    }

    @Test
    void comparisonsMatchLibxslt() throws Exception {
        String[] operators = {" = ", " != ", " < ", " <= ", " > ", " >= ", " and ", " or "};
        assertMatchesLibxslt(() -> generateValue()
                + pickRandom(operators)
                + generateValue()
                + pickRandom("", pickRandom(operators) + generateValue()));
    }

    @Test
    void formatNumberMatchesLibxslt() throws Exception {
        assertMatchesLibxslt(() -> "format-number(" + generateValue() + ", '" + pickRandom("", "", "$", "EUR ")
                + pickRandom("0", "#", "#,##0", "#,###", "000", "##,##,#0", "0,000")
                + pickRandom("", "", ".0", ".00", ".##", ".0##", ".000000", ".")
                + pickRandom("", "", "%", "‰", " kg") + pickRandom("", "", ";(#)", ";-#") + "')");
    }

    @Test
    void stringFunctionsMatchLibxslt() throws Exception {
        assertMatchesLibxslt(() -> pickRandom(
                "substring(" + generateText() + ", " + random.nextInt(-2, 9) + " div 2, " + random.nextInt(-2, 9)
                        + " div 2)",
                "translate(" + generateText() + ", " + generateText() + ", " + generateText() + ")",
                pickRandom("substring-before(", "substring-after(", "contains(", "starts-with(") + generateText() + ", "
                        + generateText() + ")",
                pickRandom("string-length(", "normalize-space(", "str:decode-uri(") + generateText() + ")",
                pickRandom("count(", "str:concat(") + pickRandom("str:tokenize(", "str:split(") + generateText() + ", "
                        + generateText() + "))",
                "str:replace(" + generateText() + ", " + pickRandom("'a'", "'ab'", "''", "'é'") + ", " + generateText()
                        + ")",
                "str:padding(" + random.nextInt(9) + ", " + generateText() + ")",
                "str:align(" + generateText() + ", " + generateText() + ", "
                        + pickRandom("'left'", "'right'", "'center'") + ")",
                "str:encode-uri(" + generateText() + ", " + pickRandom("true()", "false()") + ")"));
    }

    @Test
    void dateComponentsMatchLibxslt() throws Exception {
        String[] parts = """
                date time year leap-year month-in-year month-name month-abbreviation week-in-year week-in-month
                day-in-year day-in-month day-of-week-in-month day-in-week day-name day-abbreviation hour-in-day
                minute-in-hour second-in-minute seconds""".split("\\s+");
        assertMatchesLibxslt(() -> "date:" + pickRandom(parts) + "(" + generateDate() + ")");
    }

    @Test
    void dateArithmeticMatchesLibxslt() throws Exception {
        assertMatchesLibxslt(() -> pickRandom(
                "date:add(" + generateDate() + ", " + generateDuration() + ")",
                "date:difference(" + generateDate() + ", " + generateDate() + ")",
                "date:add-duration(" + generateDuration() + ", " + generateDuration() + ")",
                "date:seconds(" + generateDuration() + ")",
                "date:duration(" + random.nextInt(-9_999_999, 9_999_999) + " div 4)"));
    }
}
