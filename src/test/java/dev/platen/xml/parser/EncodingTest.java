package dev.platen.xml.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.xml.LoadResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import org.xml.sax.InputSource;

class EncodingTest {

    private final MemorySite site = new MemorySite();

    private static byte[] readFixture(String name) throws IOException {
        return new ClassPathResource("encoding/" + name).getContentAsByteArray();
    }

    private LoadResult<XdmNode> loadDocument(byte[] bytes) {
        return site.withFile("data/a.xml", bytes).getXmlCache().getDocument("data/a.xml");
    }

    private String getFirstDiagnostic(byte[] bytes) {
        return loadDocument(bytes).diagnostics().get(0).toString();
    }

    @ParameterizedTest
    @CsvSource({
        "entity-windows-1251.xml, «Історії»",
        "entity-emoji-utf16.xml, x😀y",
        "entity-text-declaration.xml, Crème brûlée"
    })
    void preservesEntityText(String fixture, String expected) throws IOException {
        site.withFile("data/x.ent", readFixture("x.ent"));

        assertThat(loadDocument(readFixture(fixture)).getOrThrow().getStringValue())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "cp932-declared-shift-jis.xml, data/a.xml:1:46: the file is not in Shift_JIS (invalid bytes: 87",
        "gbk-declared-gb2312.xml, data/a.xml:1:45: the file is not in GB2312 (invalid bytes: E9",
        "utf8-bom-declared-1252.xml, data/a.xml:1:1: the file starts with a UTF-8 byte order mark"
    })
    void rejectsBytesThatContradictTheDeclaration(String fixture, String expected) throws IOException {
        assertThat(getFirstDiagnostic(readFixture(fixture))).startsWith(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-32", "GB18030"})
    void decodesSupplementaryCharactersAcrossBuffers(String encoding) throws IOException {
        String text = "é😀中x".repeat(3_000);
        String document = "<?xml version='1.0' encoding='%s'?><!DOCTYPE r [<!ENTITY t '%s'>]><r>&t;%2$s</r>"
                .formatted(encoding, text);

        assertThat(loadDocument(document.getBytes(encoding)).getOrThrow().getStringValue())
                .isEqualTo(text + text);
    }

    @ParameterizedTest
    @CsvSource({"cp1251, Історії", "windows-31j, ①髙～", "GBK, 中文镕", "ISO-2022-JP, 日本語", "IBM037, café", "utf8, café"})
    void decodesTheDeclaredEncoding(String encoding, String text) throws IOException {
        String document = "<?xml version='1.0' encoding='%s'?><r>%s</r>".formatted(encoding, text);

        assertThat(loadDocument(document.getBytes(encoding)).getOrThrow().getStringValue())
                .isEqualTo(text);
    }

    @Test
    void locatesAnInvalidByteAfterManyBuffers() {
        String document = "<r>\n" + "<p>text</p>\r\n".repeat(5_000) + "<p>café</p></r>";

        assertThat(getFirstDiagnostic(document.getBytes(ISO_8859_1)))
                .startsWith("data/a.xml:5002:7: the file is not in UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<!DOCTYPE r SYSTEM 'x.ent'><r/>", "<!DOCTYPE r [<!ENTITY x SYSTEM 'x.ent'>]><r>&x;</r>"})
    void locatesAnInvalidByteInAnExternalEntity(String document) {
        site.withFile("data/x.ent", "\n<!-- café -->".getBytes(ISO_8859_1));

        assertThat(getFirstDiagnostic(document.getBytes(UTF_8))).startsWith("data/x.ent:2:9: the file is not in UTF-8");
    }

    @Test
    void rejectsAnUnknownEncoding() {
        assertThat(getFirstDiagnostic("<?xml version='1.0' encoding='ansi'?><r/>".getBytes(UTF_8)))
                .isEqualTo("data/a.xml:1:1: the XML declaration names an unknown encoding: ansi");
    }

    @ParameterizedTest
    @CsvSource({"'', UTF-8, UTF-8", "'', GB18030, GB18030", "\uFEFF, UTF-8, ISO-8859-1", "\uFEFF, UTF-16LE, UTF-8"})
    void byteOrderMarkOverridesTheTransportCharset(String byteOrderMark, String encoding, String charset)
            throws IOException {
        String document = byteOrderMark + "<!DOCTYPE r [<!ENTITY t 'x😀y'>]><r>&t;</r>";
        InputSource input = new InputSource(new ByteArrayInputStream(document.getBytes(encoding)));
        input.setEncoding(charset);

        assertThat(MemorySite.ENGINE.parse(input, "response").getStringValue()).isEqualTo("x😀y");
    }
}
