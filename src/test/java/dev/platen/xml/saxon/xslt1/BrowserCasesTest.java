package dev.platen.xml.saxon.xslt1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The cases in {@code xslt1/browser/cases.txt}. A case fills the placeholders of {@code default.xsl} or supplies whole
 * files. Its {@code =>} line is the body that Chromium's native XSLT produced, as {@code bench/record-browser-cases}
 * recorded it.
 */
class BrowserCasesTest {

    private static final Path CASE_DIRECTORY = Path.of("src/test/resources/xslt1/browser");
    private static final Pattern BYTE_ESCAPE = Pattern.compile("\\\\x([0-9a-f]{2})");

    record Case(String name, Map<String, String> fields, String expected) {

        static Case parse(String block) {
            List<String> lines = block.lines().toList();
            Map<String, String> fields = lines.subList(1, lines.size() - 1).stream()
                    .map(line -> line.split(": ", 2))
                    .collect(Collectors.toMap(field -> field[0], field -> field[1]));
            return new Case(lines.get(0), fields, lines.get(lines.size() - 1).substring("=>".length()));
        }

        MemorySite createSite() throws IOException {
            String values = Stream.of(fields.getOrDefault("values", "").split("; "))
                    .filter(value -> !value.isEmpty())
                    .map(value -> "<xsl:value-of select=\"" + value + "\"/>")
                    .collect(Collectors.joining("|"));
            Map<String, String> files = new HashMap<>(fields);
            files.putIfAbsent("file a.xml", Files.readString(CASE_DIRECTORY.resolve("default.xml")));
            files.putIfAbsent(
                    "file a.xsl",
                    Files.readString(CASE_DIRECTORY.resolve("default.xsl"))
                            .replace("@version", fields.getOrDefault("version", "1.0"))
                            .replace("@declarations", fields.getOrDefault("declarations", ""))
                            .replace("@body", fields.getOrDefault("body", values)));
            MemorySite site = new MemorySite();
            files.forEach((key, text) -> {
                if (key.startsWith("file ")) {
                    site.withFile(key.replace("file ", "public/"), decodeBytes(text));
                }
            });
            return site;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static byte[] decodeBytes(String text) {
        return BYTE_ESCAPE
                .matcher(text)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))))
                .getBytes(ISO_8859_1);
    }

    private static String normalizeBody(String html) {
        Document document = Jsoup.parse(html);
        document.outputSettings().prettyPrint(false);
        return document.body().html().replaceAll("\\s+", " ").strip();
    }

    static List<Case> listCases() throws IOException {
        return Stream.of(Files.readString(CASE_DIRECTORY.resolve("cases.txt")).split("(?m)^## "))
                .skip(1)
                .map(block -> Case.parse(block.strip()))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("listCases")
    void matchesChromium(Case testCase) throws IOException {
        assertThat(normalizeBody(testCase.createSite().render("public/a.xml", "public/a.xsl")))
                .isEqualTo(normalizeBody("<body>" + testCase.expected()));
    }
}
