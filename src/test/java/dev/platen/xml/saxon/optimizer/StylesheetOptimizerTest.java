package dev.platen.xml.saxon.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.testing.PlainSaxon;
import java.util.List;
import java.util.Map;
import net.sf.saxon.s9api.SaxonApiException;
import org.junit.jupiter.api.Test;

class StylesheetOptimizerTest {

    private static final int SEED_COUNT = Integer.getInteger("seeds", 60);

    @Test
    void selectsSameTemplateRulesAsUnmodifiedSaxon() throws SaxonApiException {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            RandomRules random = new RandomRules(seed);
            String stylesheet = random.generateStylesheet();
            MemorySite site = new MemorySite().withFile("data/a.xsl", stylesheet);
            PlainSaxon saxon = new PlainSaxon(stylesheet);
            for (String p : List.of("1", "2", "1")) {
                String document = random.generateDocument();
                assertThat(site.withFile("data/a.xml", document).render("data/a.xml", "data/a.xsl", Map.of("p", p)))
                        .as("seed %d with %s: %s over %s", seed, p, stylesheet, document)
                        .isEqualTo(saxon.render(document, Map.of("p", p)));
            }
        }
    }

    @Test
    void passesSameValuesAsUnmodifiedSaxon() throws SaxonApiException {
        for (int seed = 0; seed < SEED_COUNT / 2; seed++) {
            String stylesheet = new RandomCalls(seed).generateStylesheet();
            String expected = new PlainSaxon(stylesheet).render(RandomCalls.DOCUMENT, Map.of());
            MemorySite site =
                    new MemorySite().withFile("data/a.xsl", stylesheet).withFile("data/a.xml", RandomCalls.DOCUMENT);

            assertThat(site.render("data/a.xml", "data/a.xsl"))
                    .as("seed %d: %s", seed, stylesheet)
                    .isEqualTo(expected);
        }
    }

    @Test
    void producesSameOutputAsUnmodifiedSaxon() throws SaxonApiException {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            RandomQueries random = new RandomQueries(seed);
            String stylesheet = random.generateStylesheet();
            MemorySite site = new MemorySite().withFile("data/a.xsl", stylesheet);
            PlainSaxon saxon = new PlainSaxon(stylesheet);
            for (int edit = 0; edit < 2; edit++) {
                String document = random.generateDocument();
                site.withFile("data/a.xml", document);
                for (int run = 0; run < 4; run++) {
                    Map<String, String> parameters = run % 2 == 0 ? Map.of() : Map.of("p", random.generateWord());
                    assertThat(site.render("data/a.xml", "data/a.xsl", parameters))
                            .as("seed %d, run %d with %s: %s", seed, run, parameters, stylesheet)
                            .isEqualTo(saxon.render(document, parameters));
                }
            }
        }
    }
}
