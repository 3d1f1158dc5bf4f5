package dev.platen.validation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** {@code <validate>} in pages and in {@code site.xml}, for each schema language. */
class ValidationTest {

    private static final String XSD = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>\n%s</xs:schema>";
    private static final String SCHEMATRON = "<schema xmlns='http://purl.oclc.org/dsdl/schematron' %s>\n%s</schema>";
    private static final String RELAX_NG = "<grammar xmlns='http://relaxng.org/ns/structure/1.0'>\n%s</grammar>";

    private static final String ORDER_XSD = XSD.formatted("""
            <xs:include schemaLocation="parts/price.xsd"/>
            <xs:import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="http://www.w3.org/2001/xml.xsd"/>
            <xs:element name="order"><xs:complexType>
              <xs:sequence><xs:element ref="price" maxOccurs="9999"/></xs:sequence>
              <xs:attribute ref="xml:lang"/>
            </xs:complexType></xs:element>""");
    private static final String PRICE_XSD = XSD.formatted("<xs:element name='price' type='xs:decimal'/>");

    private static final String VALID = "<order>\n<price>1</price>\n<price>2</price>\n</order>";
    private static final String INVALID = "<order>\n<price>x</price>\n<price>2</price>\n <price>y</price></order>";

    @AutoClose
    static final TestSite site = createSite();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site, "platen.renderers.wait=60s");

    private static TestSite createSite() {
        TestSite created = TestSite.createMinimal()
                .write("schema/order.xsd", ORDER_XSD)
                .write("schema/parts/price.xsd", PRICE_XSD)
                .write("schema/order.rng", RELAX_NG.formatted("""
                        <include href="parts/price.rng"/>
                        <start><element name="order"><oneOrMore><ref name="price"/></oneOrMore></element></start>"""))
                .write("schema/parts/price.rng", RELAX_NG.formatted("""
                        <define name="price"><element name="price">
                          <data type="decimal" datatypeLibrary="http://www.w3.org/2001/XMLSchema-datatypes"/>
                        </element></define>"""))
                .write("schema/order.rnc", "include 'parts/price.rnc'\nstart = element order { price+ }")
                .write("schema/parts/price.rnc", "price = element price { xsd:decimal }")
                .write(
                        "schema/order.sch",
                        SCHEMATRON.formatted("queryBinding='xslt2'", "<include href='parts/price.sch'/>"))
                .write("schema/parts/price.sch", """
                        <pattern xmlns="http://purl.oclc.org/dsdl/schematron"><rule context="price">
                          <let name="maximum" value="doc('site:/data/limits.xml')/*/@price"/>
                          <assert id="P1" test="xs:decimal(.) ge 0"><name/> <value-of select="."/> is negative.</assert>
                          <report id="P2" flag="warning" test=". castable as xs:decimal and number(.) > $maximum">High.</report>
                        </rule></pattern>""")
                .write("data/limits.xml", "<limits price='100'/>")
                .write("schema/range.sch", SCHEMATRON.formatted("", """
                        <pattern>
                          <rule context="range/@step"><assert test=". > 0">Step.</assert></rule>
                          <rule context="range"><assert test="@to > @from">Order.</assert></rule>
                        </pattern>"""))
                .write("schema/json.sch", SCHEMATRON.formatted("queryBinding='xslt3'", """
                        <ns prefix="j" uri="http://www.w3.org/2005/xpath-functions"/>
                        <pattern><rule context="j:number"><assert test=". > 0">Positive.</assert></rule></pattern>"""))
                .write("schema/abstract.sch", SCHEMATRON.formatted("queryBinding='xslt2'", """
                        <pattern abstract="true" id="model"><rule context="$item">
                          <assert id="A1" test="$p1">One.</assert><assert id="A10" test="$p10">Ten.</assert>
                        </rule></pattern>
                        <pattern is-a="model"><param name="item " value="price"/>%s</pattern>""".formatted(
                                IntStream.range(0, 2000)
                                        .mapToObj("<param name='p%d' value='. > %<d'/>"::formatted)
                                        .collect(Collectors.joining()))))
                .write("schema/edited.xsd", XSD.formatted("<xs:include schemaLocation='parts/edited.xsd'/>"))
                .write("schema/parts/edited.xsd", PRICE_XSD)
                .write("data/order.xml", VALID)
                .write("pages/file.xml", "<page document='data/order.xml'><validate schema='schema/order.xsd'/></page>")
                .addPage(
                        "continue",
                        "<body/><validate schema='schema/order.xsd schema/order.sch' on-error='continue'/>",
                        TestSite.createPrintingStylesheet(
                                "validation",
                                "string-join(($validation/*/@valid, $validation/*/* ! (name() || @line)), ',')"));
        for (String schema : List.of(
                "order.xsd",
                "order.rng",
                "order.rnc",
                "order.sch",
                "range.sch",
                "json.sch",
                "abstract.sch",
                "edited.xsd")) {
            created.write(
                    "pages/" + schema.replace('.', '-') + ".xml",
                    "<page><body/><validate schema='schema/" + schema + "'/></page>");
        }
        return created;
    }

    private static TestResponse post(String path, String body) {
        String type = body.startsWith("{") ? "application/json" : "application/xml";
        return PlatenClient.send("POST", platen.getUrl(path), body, "Content-Type", type);
    }

    private static JsonNode postInvalid(String path, String body) {
        TestResponse response = post(path, body);
        assertThat(response.getStatus()).as(response.getText()).isEqualTo(422);
        assertThat(response.getHeader("Content-Type")).isEqualTo("application/problem+json");
        return response.getJson();
    }

    private static List<String> getLocations(JsonNode problem) {
        return problem.get("errors")
                .valueStream()
                .map(error -> error.get("line") + ":" + error.get("column") + " "
                        + error.get("path").asString())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/order-xsd", "/order-rng", "/order-rnc", "/order-sch"})
    void validBodyIsRendered(String path) {
        post(path, VALID).assertOk();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/order-xsd", "/order-rng", "/order-rnc", "/order-sch"})
    void eachErrorHasLineColumnAndPath(String path) {
        assertThat(getLocations(postInvalid(path, INVALID)))
                .containsExactly("2:8 /order/price[1]", "4:9 /order/price[3]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/order-xsd", "/order-rng", "/order-sch"})
    void errorsAreTruncatedAtLimit(String path) {
        JsonNode problem = postInvalid(path, "<order>" + "<price>x</price>".repeat(150) + "</order>");

        assertThat(problem.get("errors")).hasSize(100);
        assertThat(problem.get("truncated").asBoolean()).isTrue();
    }

    @Test
    void schematronErrorHasMessageAndRule() {
        JsonNode error =
                postInvalid("/order-sch", "<price>-1</price>").get("errors").get(0);

        assertThat(error.get("message").asString()).isEqualTo("price -1 is negative.");
        assertThat(error.get("rule").asString()).isEqualTo("P1");
    }

    @Test
    void abstractPatternMayHaveThousandsOfParameters() {
        JsonNode errors = postInvalid("/abstract-sch", "<price>5</price>").get("errors");

        assertThat(errors.valueStream().map(error -> error.get("rule").asString()))
                .containsExactly("A10");
    }

    @Test
    void defaultQueryBindingComparesAsXPath1() {
        post("/range-sch", "<range from='9' to='10'/>").assertOk();

        assertThat(getLocations(postInvalid("/range-sch", "<range from='10' to='9' step='0'/>")))
                .containsExactly("1:35 /range", "1:35 /range/@step");
    }

    @Test
    void jsonErrorHasLineAndKey() {
        assertThat(getLocations(postInvalid("/json-sch", "{\"a\": 1,\n\"b\": -1}")))
                .containsExactly("2:6 /map/number[@key='b']");
    }

    @Test
    void schemaLocationOfDocumentIsIgnored() {
        postInvalid("/edited-xsd", """
                <order xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                       xsi:noNamespaceSchemaLocation="site:/schema/order.xsd"><price>1</price></order>""");
    }

    @Test
    void warningDoesNotInvalidateDocument() {
        assertThat(post("/continue", "<order>\n<price>101</price></order>").getText())
                .isEqualTo("true,warning2");
    }

    @Test
    void onErrorContinuePassesErrorsOfAllSchemasToStylesheet() {
        assertThat(post("/continue", "<order>\n<price>-1</price>\n<other/></order>")
                        .assertOk()
                        .getText())
                .isEqualTo("false,error2,error3");
    }

    @Test
    void browserGetsEveryErrorAsEscapedText() {
        TestResponse response = PlatenClient.send(
                "POST",
                platen.getUrl("/order-xsd"),
                INVALID.replace(">y<", ">&lt;b><"),
                "Content-Type",
                "application/xml",
                "Accept",
                "text/html");

        assertThat(response.getStatus()).isEqualTo(422);
        assertThat(response.getText()).contains("Line 2, column 8", "Line 4, column 9", "&lt;b&gt;");
    }

    @Test
    void pageFailsWhileItsFileIsInvalid() {
        platen.getPage("/file");
        site.write("data/order.xml", INVALID);
        platen.refresh();
        assertThat(platen.get("/file").getStatus()).isEqualTo(500);
    }

    @Test
    void editedModuleAppliesAtRefresh() {
        site.replace("schema/parts/edited.xsd", "xs:decimal", "xs:string");
        postInvalid("/edited-xsd", "<price>x</price>");

        platen.refresh();

        post("/edited-xsd", "<price>x</price>").assertOk();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "xsd|<xs:element name='a' type='unknown'/>|schema/broken.xsd:2:|unknown",
                "xsd|<xs:include schemaLocation='missing.xsd'/>|schema/broken.xsd:2:|schema/missing.xsd",
                "xsd|<xs:include schemaLocation='../data/limits.xml'/>|schema/broken.xsd:2:|outside schema/",
                "rng|<start><ref name='unknown'/></start>|schema/broken.rng:2:|unknown",
                "rng|<include href='../data/limits.xml'/>|schema/broken.rng:|outside schema/",
                "sch|<pattern><rule context='a'>~<assert test='1'/>~<assert test='f(1'/></rule></pattern>|schema/broken.sch:4:|",
                "sch|<pattern>~<rule context='a['><assert test='1'/></rule></pattern>|schema/broken.sch:3:|",
                "sch|<pattern>~</rule>|schema/broken.sch:3:|close tag",
                "sch|<include href='../data/limits.xml'/>|schema/broken.sch:|outside schema/",
                "dtd|x|pages/broken.xml:1:|must end in"
            })
    void invalidSchemaRejectsRefresh(String extension, String content, String location, String message) {
        String declarations = content.replace('~', '\n');
        String text = switch (extension) {
            case "xsd" -> XSD.formatted(declarations);
            case "rng" -> RELAX_NG.formatted(declarations);
            default -> SCHEMATRON.formatted("queryBinding='xslt2'", declarations);
        };
        site.write("schema/broken." + extension, text)
                .write("pages/broken.xml", "<page><validate schema='schema/broken." + extension + "'/></page>");
        try {
            assertThat(platen.getRefreshErrors().get(0)).startsWith(location).contains(message == null ? "" : message);
        } finally {
            site.delete("pages/broken.xml");
        }
    }

    @Test
    void concurrentClientsGetOnlyTheirOwnErrors() throws Exception {
        ConcurrentRunner.runConcurrently(32, () -> {
            for (String path : List.of("/order-xsd", "/order-sch")) {
                String id = UUID.randomUUID().toString().substring(24) + "x";
                assertThat(postInvalid(path, "<order><price>" + id + "</price></order>")
                                .get("errors"))
                        .singleElement()
                        .satisfies(error ->
                                assertThat(error.get("message").asString()).contains(id));
            }
            return true;
        });
    }

    @Test
    void commandsReportInvalidDocuments(@TempDir Path output) throws IOException {
        try (TestSite other = TestSite.createMinimal()
                .replace("site.xml", "/>", "><validate glob='data/**/*.xml' schema='schema/price.xsd'/></site>")
                .write("schema/price.xsd", PRICE_XSD)
                .write("pages/post.xml", "<page><body/><validate schema='schema/price.xsd'/></page>")
                .write("data/valid.xml", "<price>1</price>")
                .write("data/a/invalid.xml", "\n<price>x</price>")) {
            assertThat(CommandResult.runPlaten("check", other.getRoot())
                            .assertExitCode(1)
                            .getStdout())
                    .startsWith("data/a/invalid.xml:2:8: ")
                    .hasLineCount(1);
            assertThat(CommandResult.runPlaten("export", other.getRoot(), output)
                            .assertExitCode(1)
                            .getStderr())
                    .contains("data/a/invalid.xml:2:8: ");
            assertThat(output).isEmptyDirectory();
            assertThat(CommandResult.runWithInput(
                                    "<price>x</price>", "render", other.getRoot(), "/post", "--input", "-")
                            .assertExitCode(1)
                            .getStderr())
                    .contains("-:1:8: ");
        }
    }
}
