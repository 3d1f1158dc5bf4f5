package dev.platen.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.PlatenProcess;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests each limit with an input below it and one above it, in a heap of 256 MB. */
@Tag("slow")
class LimitsTest {

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write(
                    "pages/count.xml",
                    "<page document='data/{name}.xml' stylesheet='xsl/count.xsl'><param name='name'/></page>")
            .write("xsl/count.xsl", TestSite.createPrintingStylesheet("", "count(//*), string-length(/)"))
            .addPage("output", "<param name='kb' type='integer'/>", TestSite.createStylesheet("""
                    <xsl:param name="kb"/><xsl:output method="text"/>
                    <xsl:template match="/"><xsl:for-each select="1 to $kb">%s</xsl:for-each></xsl:template>""".formatted(
                            "x".repeat(1024))));

    @AutoClose
    static PlatenProcess platen;

    @BeforeAll
    static void startServer() throws IOException {
        platen = PlatenProcess.start(site, "platen.render.timeout=60s");
    }

    @AfterEach
    void assertServerIsHealthy() throws IOException {
        assertThat(platen.getPage("/")).isEqualTo("home");
        assertThat(platen.getOutput()).doesNotContain("OutOfMemoryError");
    }

    private static TestResponse countNodes(String document) {
        String name = UUID.randomUUID().toString();
        site.write("data/" + name + ".xml", document);
        return platen.get("/count?name=" + name);
    }

    private static void assertRejected(TestResponse response, String cause) throws IOException {
        assertThat(response.getStatus()).isEqualTo(500);
        assertThat(platen.getOutput()
                        .lines()
                        .filter(line -> line.contains(" failed: "))
                        .reduce((first, second) -> second)
                        .orElseThrow())
                .contains(cause);
    }

    @Test
    void limitsFileSize() throws IOException {
        String row = "<p>" + "x".repeat(1017) + "</p>";
        assertThat(countNodes("<a>" + row.repeat(31 * 1024) + "</a>")).hasToString("200 31745 32283648");
        assertRejected(countNodes("<a>" + row.repeat(32 * 1024) + "</a>"), "larger than the limit of 32 MB");
    }

    @Test
    void limitsNodeCount() throws IOException {
        assertThat(countNodes("<a>" + "<b/>x".repeat(999_999) + "</a>")).hasToString("200 1000000 999999");
        assertRejected(countNodes("<a>" + "<b/>".repeat(1_000_000) + "</a>"), "limit of 1000000");
    }

    @Test
    void limitsNestingDepth() throws IOException {
        assertThat(countNodes("<a>".repeat(1000) + "</a>".repeat(1000))).hasToString("200 1000 0");
        assertRejected(countNodes("<a>".repeat(1001) + "</a>".repeat(1001)), "nest deeper than the limit of 1000");
    }

    @Test
    void limitsEntityExpansion() throws IOException {
        String nestedEntities = IntStream.range(1, 10)
                .mapToObj(n -> "<!ENTITY e%d '%s'>".formatted(n, ("&e" + (n - 1) + ";").repeat(10)))
                .collect(Collectors.joining("", "<!DOCTYPE a [<!ENTITY e0 'x'>", "]>"));
        assertThat(countNodes(nestedEntities + "<a>&e5;</a>")).hasToString("200 1 100000");
        assertRejected(countNodes(nestedEntities + "<a>&e9;</a>"), "limit");
        assertRejected(
                countNodes(
                        "<!DOCTYPE a [<!ENTITY e '" + "x".repeat(100_000) + "'>]><a>" + "&e;".repeat(100_000) + "</a>"),
                "limit");
    }

    @Test
    void limitsOutputSize() throws IOException {
        assertThat(platen.get("/output?kb=31000").assertOk().getBytes().length).isEqualTo(31000 * 1024);
        assertRejected(platen.get("/output?kb=10000000"), "larger than the limit of 32 MB");
    }

    @Test
    void smallFilesWithLargeTreesNeverFillTheHeap() {
        String expandingDocument =
                "<!DOCTYPE a [<!ENTITY e '" + "€".repeat(5_000) + "'>]><a>" + "&e;".repeat(1_000) + "</a>";

        for (int i = 0; i < 28; i++) {
            assertThat(countNodes(expandingDocument)).hasToString("200 1 5000000");
        }
    }
}
