package dev.platen.render.body;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.xml.saxon.WhitespaceRule;
import dev.platen.xml.saxon.XmlEngine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BodyParserTest {

    /** The DTD never ends, so a parser that reached the end of the body would report a syntax error. */
    @Test
    void parseIsCancelledInsideDtd() throws IOException {
        // Long enough for about ten reads, each of which is a checkpoint.
        byte[] document = ("<!DOCTYPE a [" + "<!ENTITY e 'x'>".repeat(20_000)).getBytes(UTF_8);
        BodyBuffer content =
                BodyBuffer.readVerbatim(new ByteArrayInputStream(document), new AtomicLong(document.length));
        AtomicInteger checkCount = new AtomicInteger();
        BodyParser parser = new BodyParser(
                new BodyDocument(content, false, null, "sender"),
                new XmlEngine(List.of()),
                () -> checkCount.incrementAndGet() > 3);

        assertThatThrownBy(() -> parser.parseDocument(WhitespaceRule.PRESERVE_ALL, false))
                .hasMessageContainingAll("503", "render timeout");
        content.close();
    }
}
