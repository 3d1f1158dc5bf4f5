package dev.platen.web.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InspectorPageTest {

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write(
                    "site.xml",
                    "<site stylesheet='xsl/site.xsl'><accounts/>"
                            + "<source name='numbers'><sql>SELECT 1 AS n</sql></source></site>")
            .write("pages/download.xml", "<page><csv source='numbers'/></page>")
            .write("pages/entry.xml", "<page document='data/{id}.xml'><param name='id'/></page>")
            .write("pages/private.xml", "<page roles='staff'><content>secret</content></page>")
            .write("pages/chain.xml", "<page stylesheet='xsl/first.xsl xsl/site.xsl'><param name='q'/></page>")
            .write("xsl/first.xsl", TestSite.createStylesheet("""
                    <xsl:param name="q"/>
                    <xsl:template match="/">
                      <xsl:assert test="$q != 'invalid'">q is invalid</xsl:assert>
                      <found><xsl:value-of select="trace($q, 'q')"/></found>
                    </xsl:template>"""));

    @AutoClose
    static final RunningPlaten platen =
            RunningPlaten.start(site, "platen.dev=true", "platen.hosts.allowed=other.example");

    private static Document getInspector(String url) {
        return Jsoup.parse(platen.getPage(url));
    }

    @Test
    void showsEachStepOfCachedPage() {
        platen.getPage("/chain?q=a");

        Document inspector = getInspector("/chain?q=a&_inspect");

        assertThat(inspector.select("#steps summary").eachText())
                .containsExactly(
                        "Source document",
                        "Step 1 result of xsl/first.xsl",
                        "Step 2 result of xsl/site.xsl",
                        "Response 1 bytes");
        assertThat(inspector.select("#steps pre").eachText().subList(1, 3)).containsExactly("<found>a</found>", "a");
    }

    @Test
    void showsProfile() {
        assertThat(getInspector("/chain?_inspect&q=a").select("#profile small").eachText())
                .contains("xsl/first.xsl:2", "xsl/site.xsl:1");
    }

    @Test
    void showsValuesAsText() {
        Document inspector = getInspector("/chain?q=%3Cimg+src%3Dx%3E&_inspect");

        assertThat(inspector.select("img")).isEmpty();
        assertThat(inspector.select("#parameters details").text()).isEqualTo("$q xs:string; step 1 \"<img src=x>\"");
        assertThat(inspector.select("#messages pre").eachText()).containsExactly("xsl/first.xsl:4: q: \"<img src=x>\"");
    }

    @Test
    void explainsNotFoundOnlyInInspector() {
        assertThat(getInspector("/entry?id=7&_inspect").select("#failure pre").text())
                .isEqualTo("404 NOT_FOUND: the source document data/7.xml does not exist");
        TestResponse response = platen.get("/entry?id=7");
        assertThat(response.getStatus()).isEqualTo(404);
        assertThat(response.getText()).doesNotContain("data/7.xml");
    }

    @Test
    void rejectsDownload() {
        TestResponse response = platen.get("/download?_inspect");

        assertThat(response.getStatus()).isEqualTo(400);
        assertThat(response.getText()).contains("This page is a download");
    }

    @Test
    void showsFailureWithInputs() {
        Document inspector = getInspector("/chain?q=invalid&_inspect");

        assertThat(inspector.select("#failure pre").text()).contains("xsl:assert failed: q is invalid");
        assertThat(inspector.select("#parameters pre").text()).isEqualTo("\"invalid\"");
    }

    @Test
    void assertionFailsPageInDevMode() {
        TestResponse response = platen.get("/chain?q=invalid");

        assertThat(response.getStatus()).isEqualTo(500);
        assertThat(response.getText()).contains("xsl:assert failed: q is invalid");
    }

    @Test
    void includesLiveReloadScript() {
        assertThat(getInspector("/?_inspect").select("script").attr("src")).startsWith("/.platen/reload.js");
    }

    @Test
    void requiresRolesOfPage() {
        assertThat(platen.get("/private?_inspect").getStatus()).isEqualTo(401);
    }

    @Test
    void rejectsCrossOriginRequest() {
        assertThat(platen.get("/?_inspect", "Origin", "http://other.example").getStatus())
                .isEqualTo(403);
    }

    @Test
    void rejectsHostThatIsNotLocal() throws IOException {
        assertThat(RunningPlaten.sendRaw(platen.getPort(), "GET /?_inspect", "Host: other.example"))
                .startsWith("HTTP/1.1 403");
    }

    @Test
    void productionModeIgnoresInspectParameterAndAssertions() {
        try (RunningPlaten production = RunningPlaten.start(site)) {
            assertThat(production.getPage("/chain?q=invalid&_inspect")).isEqualTo("invalid");
        }
    }
}
