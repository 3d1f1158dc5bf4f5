package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The cases in {@code xslt1/kinds}. Each has a name, then a stylesheet or a part of one, then its result on {@code
 * source.xml}. The result is libxslt's, unless the name ends in "(spec)".
 */
class Xslt1ConformanceTest {

    private static final Path CASE_DIRECTORY = Path.of("src/test/resources/xslt1/kinds");

    record Case(String name, String stylesheet, List<String> expected) {

        static Case parse(String block) {
            List<String> lines = block.lines().toList();
            return new Case(
                    lines.get(0),
                    toStylesheet(lines.get(1)),
                    Outline.of(lines.get(2).substring("=>".length())));
        }

        private static String toStylesheet(String code) {
            if (code.contains("xmlns:xsl")) {
                return code;
            }
            if (code.contains("<xsl:")) {
                return code.contains("<xsl:template")
                        ? TestStylesheets.withDeclarations(code)
                        : TestStylesheets.withInstructions(code);
            }
            return TestStylesheets.withExpressions(List.of(code.split("; ")), "|");
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Case> listCases() throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String topic : List.of("numbers", "comparisons", "recovery", "exslt")) {
            Stream.of(Files.readString(CASE_DIRECTORY.resolve(topic + ".txt")).split("(?m)^## "))
                    .skip(1)
                    .forEach(block -> cases.add(Case.parse(block)));
        }
        return cases;
    }

    private static String readSource() throws IOException {
        return Files.readString(CASE_DIRECTORY.resolve("source.xml"));
    }

    @ParameterizedTest
    @MethodSource("listCases")
    void producesExpectedOutline(Case testCase) throws IOException {
        assertThat(Outline.of(TestStylesheets.render(testCase.stylesheet(), readSource())))
                .isEqualTo(testCase.expected());
    }

    @Test
    void expectedResultsMatchLibxslt(@TempDir Path directory) throws Exception {
        for (Case testCase : listCases()) {
            if (!testCase.name().endsWith("(spec)")) {
                assertThat(Outline.of(Xsltproc.render(testCase.stylesheet(), readSource(), directory)))
                        .as(testCase.name())
                        .isEqualTo(testCase.expected());
            }
        }
    }
}
