package dev.platen.xml.saxon.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.sf.saxon.str.Twine8;
import net.sf.saxon.trans.XPathException;
import org.junit.jupiter.api.Test;

class CharacterEscaperTest {

    @Test
    void fastPathMatchesPerCharacterEscapingAtEveryIndex() throws XPathException {
        for (CharacterEscaper escaper : List.of(
                CharacterEscaper.NONE,
                CharacterEscaper.XML_TEXT,
                CharacterEscaper.XML_ATTRIBUTE,
                CharacterEscaper.HTML_TEXT)) {
            for (char c = 0; c < 256; c++) {
                for (int index = 0; index < 18; index++) {
                    String text = "~".repeat(index) + c + " ".repeat(17 - index);
                    OutputBuffer actual = new OutputBuffer();
                    escaper.write(new Twine8(text.getBytes(ISO_8859_1)), actual);
                    OutputBuffer expected = new OutputBuffer();
                    for (int i = 0; i < text.length(); i++) {
                        escaper.write(text.substring(i, i + 1), expected);
                    }
                    assertThat(actual.toByteArray())
                            .as("%d at %d", (int) c, index)
                            .isEqualTo(expected.toByteArray());
                }
            }
        }
    }
}
