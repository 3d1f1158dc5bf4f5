package dev.platen.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import java.io.StringReader;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class TextExtractorTest {

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            <head>a</head><sp>b</sp>                       ; a b
            <p><hi>W</hi>o<b><i>r</i></b>d</p>             ; Word
            <p>a<lb/>b<note>c</note>d<anchor/>e</p>        ; a b c de
            <p>prin <lb break="no"/>  ting   press</p>     ; printing press
            <p>a <choice><sic>b</sic><corr>c</corr></choice></p> ; a b c
            a<!--b--><?c d?>                               ; a
            <p>a<figure><head>b</head></figure>c</p>       ; a b c
            <style>Baroque</style><script>Latin</script>   ; Baroque Latin
            a<style xmlns="http://www.w3.org/2000/svg">b</style> ; a
            """)
    void wordsEndWhereTheMarkupEndsThem(String markup, String expected) {
        InputSource xml = new InputSource(new StringReader("<text>" + markup + "</text>"));

        assertThat(TextExtractor.extractText(MemorySite.ENGINE.parse(xml, "a.xml")))
                .isEqualTo(expected);
    }

    @Test
    void selectedCommentsAndScriptsAreExcluded() {
        InputSource xml = new InputSource(new StringReader("<html>a<!--b--><?c d?><script>e</script><p>f</p></html>"));
        XdmNode root = MemorySite.ENGINE.parse(xml, "a.xml").getOutermostElement();

        assertThat(TextExtractor.extractText(new XdmValue(root.children()))).isEqualTo("a f");
    }
}
