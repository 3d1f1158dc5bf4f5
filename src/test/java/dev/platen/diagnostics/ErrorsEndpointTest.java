package dev.platen.diagnostics;

import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;

@ExtendWith(OutputCaptureExtension.class)
class ErrorsEndpointTest {

    private static final String PARAMETER = "<param name='q'/>";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet='xsl/site.xsl'>
                      <source name='journal'><files glob='data/journal/*.xml'><column name='date' select='//date'/></files></source>
                      <source name='typo'><sql>SELECT nmae FROM (SELECT 1 AS name) t</sql></source>
                    </site>""")
            .write("data/journal/a.xml", "<entry><date>2030-01-01</date></entry>")
            .write("data/journal/b.xml", "<entry>\n<title>B</title>\n<date>2030-13-01</date></entry>")
            .addPage(
                    "journal",
                    "<data source='journal'/>",
                    createPrintingStylesheet("journal", "$journal//date/xs:date(.)"))
            .addPage("sql", "<data source='typo'/>", createPrintingStylesheet("typo", "$typo"))
            .addPage("count", "", createPrintingStylesheet("", "1 idiv string-length(/)"))
            .addPage("misspelt", "<data source='journal'/>", createPrintingStylesheet("jounral", "$jounral/rows"))
            .addPage("cast", PARAMETER, createPrintingStylesheet("q", "xs:integer(upper-case($q))"))
            .addPage("raise", PARAMETER, createPrintingStylesheet("q", "error((), upper-case($q))"))
            .addPage("file", PARAMETER, createPrintingStylesheet("q", "doc('../data/' || upper-case($q))"))
            .addPage("name", PARAMETER, createPrintingStylesheet("q", "QName('', $q || ':')"));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site);

    private static JsonNode findError(String page) {
        return platen.getActuator("errors")
                .assertOk()
                .getJson()
                .get("errors")
                .valueStream()
                .filter(error -> error.get("pages").toString().contains("pages/" + page + ".xml")
                        && !error.path("source").asString("").equals("journal"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void countsErrorsByLocation() {
        for (int i = 0; i < 3; i++) {
            assertThat(platen.get("/count").getStatus()).isEqualTo(500);
        }

        JsonNode error = findError("count");
        assertThat(error.get("kind").asString()).isEqualTo("render");
        assertThat(error.get("file").asString()).isEqualTo("xsl/count.xsl");
        assertThat(error.get("message").asString()).isEqualTo("Integer division by zero");
        assertThat(error.get("count").asInt()).isEqualTo(3);
        assertThat(error.at("/stack/0/name").asString()).isEqualTo("template match=\"/\"");
    }

    @Test
    void locatesValueOfFilesSourceInItsFile(CapturedOutput log) {
        TestResponse response = platen.get("/journal");

        assertThat(response.getText()).doesNotContain("data/journal");
        assertThat(findError("journal").get("input"))
                .hasToString(
                        "{\"node\":\"/rows/row[2]/date[1] in $journal\",\"file\":\"data/journal/b.xml\",\"line\":3}");
        assertThat(log)
                .contains("processing /rows/row[2]/date[1] in $journal (data/journal/b.xml:3)")
                .contains("in template match=\"/\" (xsl/journal.xsl:1)");
    }

    @Test
    void locatesFailedSourceAtItsDefinition() {
        assertThat(platen.get("/sql").getStatus()).isEqualTo(503);

        JsonNode error = findError("sql");
        assertThat(error.get("kind").asString()).isEqualTo("source");
        assertThat(error.get("source").asString()).isEqualTo("typo");
        assertThat(error.get("file").asString() + ":" + error.get("line")).isEqualTo("site.xml:3");
        assertThat(error.get("message").asString()).containsIgnoringCase("Column \"nmae\" not found");
        assertThat(error.get("count").asInt()).isPositive();
    }

    @Test
    void suggestsNameOfPageData() {
        platen.get("/misspelt?any=1");

        assertThat(findError("misspelt").get("message").asString())
                .contains("$jounral is an empty string")
                .endsWith("did you mean \"journal\"?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cast", "raise", "file", "name"})
    void omitsParameterValues(String page) {
        assertThat(platen.get("/" + page + "?q=hunter").getStatus()).isEqualTo(500);

        assertThat(findError(page).get("file").asString()).isEqualTo("xsl/" + page + ".xsl");
        assertThat(platen.getActuator("errors").getText()).doesNotContainIgnoringCase("hunter");
    }
}
