package dev.platen.sources.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CsvUrlColumnTest {

    private static final String SITE_FORMAT = """
            <site stylesheet='xsl/site.xsl' languages='en fr' %s>
              <source name='links'><files glob='data/*.xml'><column name='link' select='/*'/></files></source>
            </site>""";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", SITE_FORMAT.formatted(""))
            .write("pages/links.xml", "<page><csv source='links'><column name='link' url='true'/></csv></page>")
            .write("data/a.xml", "<a>/orders/7</a>")
            .write("data/b.xml", "<a>=1</a>");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site, "server.servlet.context-path=/shop");

    @BeforeEach
    void resetSite() {
        site.write("site.xml", SITE_FORMAT.formatted(""));
        platen.refresh();
    }

    @Test
    void resolvesOnlyPathsAgainstRequestOrigin() {
        assertThat(platen.getPage("/shop/fr/links").lines().skip(1))
                .containsExactly('"' + platen.getUrl("/shop/fr/orders/7") + '"', "\"'=1\"");
    }

    @Test
    void usesForwardedScheme() {
        assertThat(platen.getPage("/shop/links", "X-Forwarded-Proto", "https"))
                .contains('"' + platen.getUrl("/shop/orders/7").replace("http:", "https:") + '"');
    }

    @Test
    void prefersOriginOfBaseUrl() {
        site.write("site.xml", SITE_FORMAT.formatted("base-url='https://shop.example/shop'"));
        platen.refresh();

        assertThat(platen.getPage("/shop/links")).contains("\"https://shop.example/shop/orders/7\"");
    }
}
