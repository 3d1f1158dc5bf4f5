package dev.platen.cli;

import static dev.platen.testing.CommandResult.runPlaten;
import static dev.platen.testing.TestSite.createPrintingStylesheet;
import static dev.platen.testing.TestSite.createStylesheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.CommandResult;
import dev.platen.testing.MemorySite;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

@Tag("slow")
class TestCommandTest {

    private static final String PASSING_TESTS = """
            <tests xmlns:a="urn:atom">
              <test name="html" path="/html"><expect select="//table/tbody/tr/td = 'a &lt; b' and //p/@x-on_click"/></test>
              <test name="xml" path="/xml"><expect select="/a:feed/entry = 'first'"/></test>
              <test name="json" path="/json"><expect select="?total = 3"/></test>
              <test name="file" path="/robots.txt"><expect contains="Allow" select="starts-with(., 'Allow')"/></test>
              <test name="headers" path="/html"><expect header="x-page" value="1"/><expect header="X-Site"/></test>
              <test name="redirect" path="/old?a=1"><expect status="301" redirect="/html?a=1"/></test>
              <test name="error page" path="/absent"><expect status="404" contains="not here"/></test>
              <test name="fixed date" path="/date" today="2030-01-31"><expect select=". = '2030-01-31 2030'"/></test>
              <test name="system date" path="/date"><expect select="not(starts-with(., '2030-01-31'))"/></test>
              <test name="language" path="/user" lang="fr" roles="staff"><expect select=". = 'fr 0 test staff'"/></test>
              <test name="account" path="/user" user="ada"><expect select=". = 'en 7 ada staff'"/></test>
              <test name="missing role" path="/user" user="ada" roles="guest"><expect status="403"/></test>
              <test name="anonymous" path="/user"><expect status="303" redirect="/?return=%2Fuser"/></test>
              <test name="state" path="/cart"><state name="cart" value="42"/><expect select=". = '42'"/></test>
              <test name="database" path="/books"><expect select=". = 'Emma'"/></test>
              <test name="inline data" path="/books">
                <data source="books"><rows><row>Ulysses</row></rows></data><expect select=". = 'Ulysses'"/></test>
              <test name="no rows" path="/books"><data source="books"><rows/></data><expect status="404"/></test>
              <test name="unavailable" path="/books"><data source="books" unavailable="true"/><expect status="503"/></test>
              <test name="json data" path="/rates">
                <data source="rates" file="tests/data/rates.json"/><expect select=". = '1.5'"/></test>
              <test name="optional data" path="/rates"><data source="rates" unavailable="true"/><expect select=". = ''"/></test>
              <test name="source document" path="/"><input><page>draft</page></input><expect select=". = 'draft'"/></test>
              <test name="original source document" path="/"><expect select=". = 'home'"/></test>
              <test name="posted document" path="/echo"><input><a>posted</a></input><expect select=". = 'posted'"/></test>
              <test name="posted file" path="/echo"><input file="tests/data/rates.json"/><expect select=". = '1.5'"/></test>
              <test name="stored file" path="/stored"><input><a>stored</a></input><expect select=". = 'stored'"/></test>
              <test name="result document" path="/book?file=b.html"><expect select="//h1 = 'b'"/></test>
              <test name="charset" path="/robots.txt"><expect header="Content-Type" value="text/plain;charset=UTF-8"/></test>
              <test name="mapped type" path="/map.geojson"><expect select="?type = 'Point'"/></test>
              <test name="pdf text" path="/print"><expect contains="Total"/></test>
              <test name="download" path="/download">
                <expect select="starts-with(., '&quot;title&quot;')" header="Content-Type" value="text/csv;charset=UTF-8"/>
                <expect header="Content-Disposition"/><expect header="X-Page" value="2"/></test>
            </tests>""";

    private static final String FAILING_TESTS = """
            <tests>
              <test name="comparison" path="/html"><expect select="//td[. != '='] = 'c'"/></test>
              <test name="function" path="/html"><expect select="contains(string-join(//td, ','), 'c')"/></test>
              <test name="default status" path="/old"/>
              <test name="assertion" path="/assert"/>
              <test name="header" path="/html"><expect header="X-Page" value="2"/></test>
              <test name="text" path="/robots.txt"><expect contains="Deny"/></test>
              <test name="unused data" path="/"><data source="books"><rows/></data><expect status="500"/></test>
              <test name="no redirect" path="/"><expect redirect="/html"/></test>
              <test name="type error" path="/html"><expect select="(1, 2)"/></test>
              <test name="data without page" path="/boks"><data source="books"><rows/></data><expect status="404"/></test>
              <test name="input with redirect" path="/old"><input><a/></input><expect status="301"/></test>
              <test name="failing error page" path="/echo"><expect status="405"/></test>
              <test name="required data" path="/books"><data source="books"><rows/></data></test>
              <test name="missing document" path="/entry?id=7"/>
              <test name="missing result document" path="/book?file=c.html"/>
            </tests>""";

    @AutoClose
    static final TestSite site = createSite()
            .write("tests/failing.xml", FAILING_TESTS)
            .write("tests/passing.xml", PASSING_TESTS)
            .write("tests/passing.xml.bak", "not XML");

    private static CommandResult run;
    private static XdmNode report;

    private static TestSite createSite() {
        return TestSite.createMinimal()
                .write("site.xml", """
                        <site languages="en fr" stylesheet="xsl/site.xsl">
                          <accounts sign-in="/"/><state name="cart"/><header name="X-Site" value="1"/>
                          <redirect path="/old" to="/html"/>
                          <source name="books"><sql>SELECT title FROM books</sql></source>
                          <source name="rates"><http url="${PLATEN_TEST_UNSET_URL}"/></source>
                        </site>""")
                .write("migrations/V1__seed.sql", """
                        CREATE TABLE books (title VARCHAR(20));
                        INSERT INTO books VALUES ('Emma');
                        INSERT INTO platen_accounts (id, name, roles) VALUES (7, 'ada', 'staff');""")
                .write("public/robots.txt", "Allow\0")
                .write("tests/data/rates.json", "{\"eur\": 1.5}")
                .write("pages/404.xml", "<page><content>not here</content></page>")
                .write("public/map.geojson", "{\"type\": \"Point\"}")
                .write("pages/405.xml", "<page stylesheet='xsl/failing.xsl'/>")
                .write("xsl/failing.xsl", createPrintingStylesheet("", "error((), 'no layout')"))
                .write("pages/stored.xml", "<page><data source='books'/><document data='books' column='title'/></page>")
                .write("pages/download.xml", "<page><header name='X-Page' value='2'/><csv source='books'/></page>")
                .write("pages/entry.xml", "<page document='data/{id}.xml'><param name='id'/></page>")
                .write("pages/book.xml", """
                        <page stylesheet="xsl/book.xsl" result-document="{file}"><param name="file"/></page>""")
                .write("xsl/book.xsl", createStylesheet("""
                        <xsl:template match="/"><xsl:result-document href="b.html"><h1>b</h1></xsl:result-document></xsl:template>"""))
                .write("pages/print.xml", "<page format='pdf' stylesheet='xsl/print.xsl'/>")
                .write("xsl/print.xsl", createStylesheet("""
                        <xsl:template match="/"><root xmlns="http://www.w3.org/1999/XSL/Format">
                          <layout-master-set><simple-page-master master-name="a"><region-body/></simple-page-master></layout-master-set>
                          <page-sequence master-reference="a"><flow flow-name="xsl-region-body"><block>Total</block></flow></page-sequence>
                        </root></xsl:template>"""))
                .write("pages/echo.xml", "<page><body/></page>")
                .write("pages/user.xml", "<page roles='staff' stylesheet='xsl/user.xsl'/>")
                .write("xsl/user.xsl", createPrintingStylesheet("lang user", "$lang, $user/*/(@id, @name, role)"))
                .addPage("html", "<header name='X-Page' value='1'/>", createStylesheet("""
                        <xsl:output method="html"/><xsl:template match="/"><html><table><tr><td>a &lt; b</td></tr></table>
                        <xsl:text disable-output-escaping="yes">&lt;p x-on:click="go"></xsl:text></html></xsl:template>"""))
                .addPage("xml", "", createStylesheet("""
                        <xsl:template match="/"><feed xmlns="urn:atom"><entry>first</entry></feed></xsl:template>"""))
                .addPage("json", "", createStylesheet("""
                        <xsl:output method="json"/>
                        <xsl:template match="/"><xsl:sequence select="map { 'total': 3 }"/></xsl:template>"""))
                .addPage("assert", "", createStylesheet("""
                        <xsl:template match="/"><xsl:message select="*/@stylesheet"/>
                        <xsl:assert test="absent">no data</xsl:assert></xsl:template>"""))
                .addPage("date", "", createPrintingStylesheet("today", "$today, year-from-date(current-date())"))
                .addPage("cart", "", createPrintingStylesheet("state.cart", "$state.cart"))
                .addPage("books", "<data source='books' required='true'/>", createPrintingStylesheet("books", "$books"))
                .addPage(
                        "rates", "<data source='rates' optional='true'/>", createPrintingStylesheet("rates", "$rates"));
    }

    @BeforeAll
    static void runTests() throws IOException {
        Path reportFile = site.resolvePath("../reports/junit.xml");
        run = runPlaten("test", site.getRoot(), "--junit", reportFile);
        run.assertExitCode(1);
        report = parseReport(reportFile);
    }

    private static XdmNode parseReport(Path file) throws IOException {
        try (var content = Files.newInputStream(file)) {
            return MemorySite.ENGINE.parse(new InputSource(content), "junit.xml");
        }
    }

    private static String evaluateXPath(XdmNode document, String xpath) throws SaxonApiException {
        return document.getProcessor()
                .newXPathCompiler()
                .evaluateSingle("string-join((" + xpath + "), ' ')", document)
                .getStringValue();
    }

    @Test
    void passesTestsWhoseExpectationsHold() {
        assertThat(run.getStdout().lines().dropWhile(line -> !line.contains("tests/passing.xml")))
                .hasSize(30)
                .allMatch(line -> line.startsWith("ok    tests/passing.xml: "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2  | //td[. != '='] = 'c' is false; //td[. != '='] is <td>a &lt; b</td>
            3  | contains(string-join(//td, ','), 'c') is false; string-join(//td, ',') is "a < b"
            4  | expected status 200, but the status is 301, a redirect to /html
            5  | expected status 200, but the status is 500
            6  | expected X-Page to be "2", but it is "1"
            7  | the body does not contain "Deny"; it begins with: Allow
            8  | pages/index.xml has no <data> for the source "books"
            9  | expected a redirect, but the status is 200
            10 | (1, 2) cannot be evaluated: Effective boolean value
            11 | /boks matches no page, so it takes no <data>
            12 | no stylesheet renders /old, so it takes no <input>
            13 | the status is 405, and its error page failed
            """)
    void reportsFailureAtItsLine(int line, String message) {
        assertThat(run.getStdout().lines())
                .filteredOn(text -> text.startsWith("      tests/failing.xml:" + line + ":"))
                .singleElement()
                .asString()
                .contains(": " + message);
    }

    @Test
    void reportsFailedAssertionWithMessages() {
        assertThat(run.getStdout())
                .containsPattern("xsl/assert.xsl:2:\\d+: xsl:assert failed: no data")
                .contains("xsl/assert.xsl:1: xsl/assert.xsl");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /books | the page requires data from the source "books", which has none
            /entry | the source document data/7.xml does not exist
            /book  | the stylesheets wrote no result document "c.html"
            """)
    void explainsNotFoundOfMatchedRoute(String path, String cause) {
        assertThat(run.getStdout()).contains(path + " answers 404 Not Found. Cause: " + cause);
    }

    @Test
    void printsSummary() {
        assertThat(run.getStderr()).contains("45 tests, 15 failed.");
    }

    @Test
    void createsNoDatabaseFile() {
        assertThat(site.resolvePath("../.platen")).doesNotExist();
    }

    @Test
    void writesJUnitReport() throws SaxonApiException {
        assertThat(evaluateXPath(report, "//testsuite ! (@name, @tests, @failures, count(testcase/failure))"))
                .isEqualTo("tests/failing.xml 15 15 15 tests/passing.xml 30 0 0");
        assertThat(evaluateXPath(report, "//testcase[@name = 'header'] ! (@line, failure/@message)"))
                .isEqualTo("6 expected X-Page to be \"2\", but it is \"1\"");
    }

    @Test
    void filterSelectsTestsByName() {
        assertThat(runPlaten("test", site.getRoot(), "--filter", "json")
                        .assertSuccess()
                        .getStdout()
                        .lines())
                .containsExactly("ok    tests/passing.xml: json", "ok    tests/passing.xml: json data");
    }

    @Test
    void reportsEveryErrorOfTestFilesWithoutRunningTests() throws Exception {
        try (TestSite invalid =
                createSite().write("tests/b.xml", "<tests>\n<test></tests>").write("tests/a.xml", """
                <tests>
                  <test name="valid" path="/"/>
                  <test name="valid" path="/"/>
                  <test name="a" path="about"/>
                  <test name="b" path="/" today="31/01/2030"/>
                  <test name="c" path="/" lang="de"/>
                  <test name="d" path="/"><expect selct="//h1" status="200"/></test>
                  <test name="e" path="/"><expect select="//h1 ="/></test>
                  <test name="f" path="/"><expect/></test>
                  <test name="g" path="/"><data source="boks"><rows/></data></test>
                  <test name="h" path="/"><data source="books" file="../outside.xml"/></test>
                  <test name="i" path="/"><data source="books" unavailable="true" fil="a.xml"/></test>
                  <test name="j" path="/"><state name="card" value="1"/></test>
                  <test name="k" path="/"><input>text</input></test>
                  <test name="l" path="/"><expect contains=""/></test>
                </tests>""")) {
            invalid.write("../outside.xml", "<rows/>");

            CommandResult result = runPlaten("test", invalid.getRoot(), "--junit", invalid.resolvePath("../junit.xml"));

            assertThat(result.assertExitCode(1).getStdout()).isEmpty();
            List<String> errors = result.getStderr()
                    .lines()
                    .filter(line -> line.startsWith("tests/"))
                    .map(line -> line.replaceFirst(":\\d+: ", " "))
                    .toList();
            assertThat(errors)
                    .zipSatisfy(
                            List.of(
                                    "a.xml:3 <test> \"valid\" is already defined on line 2",
                                    "a.xml:4 path=\"about\" must be a URL path",
                                    "a.xml:5 today=\"31/01/2030\" must be a date such as 2030-01-31",
                                    "a.xml:6 lang=\"de\" must be one of the site's languages, [en, fr]",
                                    "a.xml:7 <expect> has no attribute \"selct\"; did you mean \"select\"?",
                                    "a.xml:8 select is not a valid XPath",
                                    "a.xml:9 <expect> needs one of the attributes",
                                    "a.xml:10 no source \"boks\" in site.xml; did you mean \"books\"?",
                                    "a.xml:11 there is no file ../outside.xml in the site's directory",
                                    "a.xml:12 <data> has no attribute \"fil\"; did you mean \"file\"?",
                                    "a.xml:13 no <state> \"card\" in site.xml; did you mean \"cart\"?",
                                    "a.xml:14 <input> needs either file or one child element",
                                    "a.xml:15 the attribute \"contains\" is empty",
                                    "b.xml:2 "),
                            (error, expected) -> assertThat(error).startsWith("tests/" + expected));
            assertThat(evaluateXPath(parseReport(invalid.resolvePath("../junit.xml")), "/*/@failures"))
                    .isEqualTo("1");
        }
    }

    @Test
    void failsWithoutTests() throws IOException {
        try (TestSite empty = TestSite.createEmpty()) {
            assertThat(runPlaten("test", empty.getRoot()).assertExitCode(1).getStderr())
                    .contains("There are no tests");
        }
    }

    @Test
    void testsOfSampleSitePass() throws IOException {
        try (TestSite sample = TestSite.createSample()) {
            assertThat(runPlaten("test", sample.getRoot()).assertSuccess().getStderr())
                    .contains(" tests, 0 failed.");
        }
    }

    @ParameterizedTest
    @CsvSource({"basic, 3", "collection, 6"})
    void testsOfStarterPass(String template, int testCount) throws IOException {
        try (TestSite starter = TestSite.createEmpty()) {
            runPlaten("init", starter.getRoot(), "--template", template).assertSuccess();

            assertThat(runPlaten("test", starter.getRoot()).assertSuccess().getStderr())
                    .contains(testCount + " tests, 0 failed.");
        }
    }

    @Test
    void testFilesAreValidAgainstSchema() throws Exception {
        Schema schema = SchemaFactory.newDefaultInstance().newSchema(getClass().getResource("/schema/tests.xsd"));
        try (Stream<Path> sampleFiles = Files.list(Path.of("config/site/tests"))) {
            for (Path file : Stream.concat(
                            sampleFiles.filter(Files::isRegularFile), Stream.of(site.resolvePath("tests/passing.xml")))
                    .toList()) {
                schema.newValidator().validate(new StreamSource(file.toFile()));
            }
        }
    }
}
