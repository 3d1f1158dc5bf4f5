package dev.platen.refresh;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.PlatenProcess;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Uses a process of its own, since namespace URIs are static. The order avoids the minimum reload interval. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class NameReclaimerTest {

    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet="xsl/site.xsl">
                      <source name="rows"><sql>SELECT 'sql' AS label</sql></source>
                      <source name="file"><file path="data/a.xml"/></source>
                      <source name="files"><files glob="data/*.xml"><column name="text" select="/*:a/*:b"/></files></source>
                      <source name="json"><file path="data/a.json"/></source>
                    </site>""")
            .write("data/a.xml", "<a xmlns='urn:a'><b>xml</b></a>")
            .write("data/a.json", "[\"json\"]")
            .addPage(
                    "sources",
                    "<data source='rows'/><data source='file'/><data source='files'/><data source='json'/>",
                    TestSite.createStylesheet("""
                            <xsl:param name="rows"/><xsl:param name="file"/><xsl:param name="files"/><xsl:param name="json"/>
                            <xsl:output method="text"/>
                            <xsl:template match="/">
                              <xsl:value-of select="$rows//label, $file//Q{urn:a}b, $files//text, $json//*:string"/>
                            </xsl:template>"""))
            .addPage("names", "", TestSite.createStylesheet("""
                    <xsl:template match="/">
                      <xsl:variable name="v"><xsl:for-each select="1 to 100001"><xsl:element name="n{.}"/></xsl:for-each></xsl:variable>
                      <xsl:value-of select="count($v/*)"/>
                    </xsl:template>"""))
            .addPage("uris", "<param name='q'/>", createPrintingStylesheet("q", """
                    sum((1 to 3000) ! string-length(namespace-uri-from-QName(QName(concat('%s', $q, .), 'a')))) gt 0""".formatted("u".repeat(5_000))))
            .addPage("parse", "<param name='q'/>", createPrintingStylesheet("q", "name(parse-xml($q)/*)"));

    @AutoClose
    static PlatenProcess platen;

    @BeforeAll
    static void startServer() throws IOException {
        platen = PlatenProcess.start(site, "platen.render.timeout=60s");
        platen.getPage("/sources");
    }

    @AfterEach
    void assertSourcesWorkInTheNewEngine() {
        assertThat(platen.getPage("/sources")).isEqualTo("sql xml xml json");
    }

    private static String getSiteInfo() {
        return platen.getActuator("info").getText();
    }

    @Test
    @Order(1)
    void acceptsNewNamesAgainWithoutArmingEditedFiles() throws IOException {
        site.replace("xsl/parse.xsl", "name(", "string(");

        assertThat(platen.get("/names").getStatus()).isEqualTo(500);

        assertThat(platen.getOutput()).contains("the limit of 100000 names");
        await().atMost(TIMEOUT).until(() -> platen.get("/parse?q=%3Cunseen/%3E").getStatus() == 200);
        assertThat(platen.getPage("/parse?q=%3Cunseen/%3E")).isEqualTo("unseen");
        assertThat(platen.getActuator("prometheus").getText()).containsPattern("platen_names \\d{1,2}\\.0");
    }

    /** Each request interns 30 MB, and the heap has 256 MB. */
    @Test
    @Order(2)
    void freesComputedNamespaceUris() {
        for (int i = 0; i < 9; i++) {
            String infoBefore = getSiteInfo();

            assertThat(platen.getPage("/uris?q=" + i + "-")).isEqualTo("true");

            await().atMost(TIMEOUT).until(() -> !getSiteInfo().equals(infoBefore));
        }
    }
}
