package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.xml.XmlStylesheetPiParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each {@code NAME.xml} in {@code xslt1/pages} names its stylesheet, and {@code NAME.expected} is libxslt's result. */
class Xslt1PagesTest {

    private static final Path PAGE_DIRECTORY = Path.of("src/test/resources/xslt1/pages");

    static List<String> listPageNames() throws IOException {
        try (Stream<Path> files = Files.list(PAGE_DIRECTORY)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".xml"))
                    .map(name -> name.replace(".xml", ""))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listPageNames")
    void matchesLibxsltOutline(String name) throws IOException {
        byte[] document = Files.readAllBytes(PAGE_DIRECTORY.resolve(name + ".xml"));
        String href = requireNonNull(XmlStylesheetPiParser.findHref(new ByteArrayInputStream(document)));

        String result = new MemorySite()
                .withFile("data/a.xml", document)
                .withFile("data/" + href, Files.readAllBytes(PAGE_DIRECTORY.resolve(href)))
                .render("data/a.xml", XmlStylesheetPiParser.resolveStylesheetPath(href, "data/a.xml"));

        assertThat(Outline.of(result))
                .isEqualTo(Outline.of(Files.readString(PAGE_DIRECTORY.resolve(name + ".expected"))));
        assertThat(result).doesNotContainPattern("(?is)<!DOCTYPE.*<!DOCTYPE").doesNotContainPattern("</\\w+>\\s+<");
    }
}
