package dev.platen.xml.saxon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.MemorySite;
import dev.platen.xml.SharedXmlCache;
import java.io.StringReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class NamePoolLimiterTest {

    private final XmlEngine engine = new XmlEngine(List.of());

    private void parse(String name) {
        engine.parse(new InputSource(new StringReader("<" + name + "/>")), "response");
    }

    @Test
    void limitsTotalNameLength() {
        for (int i = 1000; i < 5000; i++) {
            parse("n".repeat(996) + i);
        }

        assertThatThrownBy(() -> parse("another")).hasMessageContaining("4000000 characters is reached");
    }

    private void exhaustNamePool() {
        for (int i = 0; i < 100_000; i++) {
            parse("n" + i);
        }
    }

    @Test
    void limitsNameCount() {
        exhaustNamePool();
        assertThatThrownBy(() -> parse("another")).hasMessageContaining("the limit of 100000 names");
        assertThat(engine.getNamePoolLimiter().getNameCount()).isEqualTo(100_000);
    }

    @Test
    void exemptsSiteFilesFromLimit() {
        exhaustNamePool();
        assertThatThrownBy(() -> parse("another")).hasMessageContaining("the limit");
        MemorySite site = new MemorySite().withFile("data/a.xml", "<site-name/>");

        assertThat(new SharedXmlCache(engine, site).getDocument("data/a.xml").diagnostics())
                .isEmpty();
        assertThat(engine.getNamePoolLimiter().getNameCount()).isEqualTo(100_000);
    }

    @Test
    void acceptsExistingNameAfterLimit() {
        exhaustNamePool();
        assertThatThrownBy(() -> parse("another")).hasMessageContaining("the limit");
        assertThatCode(() -> parse("n1")).doesNotThrowAnyException();
        assertThat(engine.getNamePoolLimiter().getNameCount()).isEqualTo(100_000);
    }
}
