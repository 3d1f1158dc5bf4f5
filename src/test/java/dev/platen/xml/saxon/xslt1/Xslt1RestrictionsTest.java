package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.testing.MemorySite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileDependency;
import dev.platen.xml.saxon.Transformation;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** The restrictions on XSLT 1.0 code, and their error messages. */
class Xslt1RestrictionsTest {

    private static final String UNDECLARED =
            "<xsl:template match='none'>\n<xsl:value-of select='$nope'/></xsl:template>";

    private static MemorySite createSite(String stylesheet) {
        return new MemorySite()
                .withFile("public/a.xml", "<r/>")
                .withFile("data/secret.xml", "<secret/>")
                .withFile("public/a.xsl", stylesheet)
                .withFile("xsl/a.xsl", stylesheet);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <xsl:value-of select='$nope + 1'/>                    | $nope has not been declared
            <xsl:call-template name='none'/>                      | there is no template named "none"
            <xsl:value-of select='p:script(1)'/>                  | test function-available() first
            <xsl:value-of select='sum()'/>                        | there is no function sum() with 0 arguments
            <p:run xsl:extension-element-prefixes='p'/>           | give it an xsl:fallback
            <exsl:document href='b.html'/>                        | cannot write files
            <xsl:document href='b.html'/>                         | cannot write files
            <xsl:value-of select='"a"/b'/>                        | is node()
            <xsl:value-of select='set:distinct(1)'/>              | distinct() needs a node-set
            <xsl:value-of select='format-number(1, "0", "no")'/>  | no xsl:decimal-format named "no"
            <xsl:value-of select='str:padding(9999999999)'/>      | limit of 16000000 characters
            <xsl:copy-of select='str:replace(str:padding(9999), " ", str:padding(9999))'/> | limit of 16000000
            <xsl:copy-of select='str:split(str:padding(1000001), "")'/>   | limit of 1000000 tokens
            <xsl:copy-of select='str:encode-uri(str:padding(6000000), true())'/> | limit of 16000000
            <xsl:copy-of select='document(str:split("site:/data/secret.xml"))'/> | outside the access scope
            <xsl:copy-of select='document("site:/data/secret.xml")'/>     | outside the access scope
            <xsl:copy-of select='dyn:evaluate("document(&apos;site:/data/secret.xml&apos;)")'/> | outside the access scope
            <xsl:copy-of select='dyn:evaluate("unparsed-text(&apos;site:/data/secret.xml&apos;)")'/> | outside the access scope
            <xsl:copy-of select='dyn:evaluate("transform(map{})")'/>      | transform() needs exactly one of
            """)
    void reportsUnsupportedCodeAtItsLocation(String instruction, String hint) {
        MemorySite site = createSite(TestStylesheets.withInstructions("\n" + instruction));

        assertThatThrownBy(() -> site.render("public/a.xml", "public/a.xsl"))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageStartingWith("public/a.xsl:2:")
                .hasMessageContaining(hint);
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void logsDeferredErrorInContentStylesheet(CapturedOutput log) {
        createSite(TestStylesheets.withDeclarations(UNDECLARED)).render("public/a.xml", "public/a.xsl");

        assertThat(log.getAll()).containsPattern("public/a.xsl:2:.*\\$nope");
    }

    @Test
    void rejectsApplicationStylesheetWithReachableError() {
        assertThat(createSite(TestStylesheets.withDeclarations(UNDECLARED))
                        .getXmlCache()
                        .getStylesheet("xsl/a.xsl", FileAccessScope.PAGE)
                        .diagnostics())
                .singleElement()
                .asString()
                .startsWith("xsl/a.xsl:2:");
    }

    @Test
    void reportsUnknownInstructionOfPage() {
        String stylesheet = TestStylesheets.withInstructions("\n<xsl:valueof select='1'/>");

        assertThatThrownBy(() -> TestStylesheets.render(stylesheet, "<r/>"))
                .hasMessageStartingWith("data/a.xsl:2:")
                .hasMessageContaining("there is no instruction xsl:valueof");
    }

    @Test
    void acceptsErrorInUncalledTemplate() {
        MemorySite site = createSite(TestStylesheets.withDeclarations(UNDECLARED.replace("match=", "name=")));

        assertThat(site.getXmlCache()
                        .getStylesheet("xsl/a.xsl", FileAccessScope.PAGE)
                        .diagnostics())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date:date-time()            | false
            date:year()                 | false
            math:random()               | false
            dyn:evaluate('date:time()') | false
            date:year('2024')           | true
            """)
    void marksNondeterministicTransformationUnrepeatable(String expression, boolean repeatable) {
        MemorySite site = createSite(TestStylesheets.withExpressions(List.of(expression), ""));
        Transformation run = site.createTransformation();

        assertThat(site.render(run, "public/a.xml", "public/a.xsl")).isNotEmpty();
        assertThat(run.isRepeatable()).isEqualTo(repeatable);
    }

    @Test
    void generatesRandomNumberPerIteration() {
        String numbers = TestStylesheets.render(
                TestStylesheets.withInstructions(
                        "<xsl:for-each select='//*'><n><xsl:value-of select='math:random() * 2'/></n></xsl:for-each>"),
                "<r><a/><a/></r>");

        assertThat(Set.copyOf(Outline.of(numbers))).hasSize(5);
    }

    @Test
    void resolvesComputedUriAgainstStylesheet() {
        MemorySite site = createSite(TestStylesheets.withExpressions(
                List.of(
                        "name(document(str:split('a.xml none.xml'))/*)",
                        "name(document(str:replace('b.xml', 'b', 'a'))/*)"),
                "|"));

        assertThat(site.render("public/a.xml", "public/a.xsl")).isEqualTo("r|r");
    }

    @Test
    void recordsMissingDocumentAsDependency() {
        MemorySite site = createSite(TestStylesheets.withExpressions(List.of("count(document('new.xml'))"), ""));
        Transformation run = site.createTransformation();

        assertThat(site.render(run, "public/a.xml", "public/a.xsl")).isEqualTo("0");
        assertThat(run.getContentDependencies())
                .extracting(FileDependency::path)
                .contains("public/new.xml");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "p:slow(60)",
                "count(dyn:closure(/, 'str:split(1)'))",
                "count(str:split(str:padding(999), '')[../*[../*[../*[../*[@none]]]]])",
                "dyn:evaluate(&quot;count(str:split(str:padding(999), '')[../*[../*[../*[../*[@none]]]]])&quot;)",
                "some $a in 1 to 999999, $b in 1 to 999999 satisfies not($a + $b)"
            })
    @Timeout(value = 20, threadMode = ThreadMode.SEPARATE_THREAD)
    void cancelsLongRunningExpression(String expression) {
        MemorySite site = createSite(TestStylesheets.withDeclarations("""
                <func:function name='p:slow'><xsl:param name='n'/>
                  <func:result select='$n = 0 or p:slow($n - 1) = p:slow($n - 1)'/>
                </func:function>
                <xsl:template match='/'><xsl:value-of select="%s"/></xsl:template>""".formatted(expression)));
        Transformation run = site.createTransformation();
        CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(run::cancel);

        assertThatThrownBy(() -> site.render(run, "public/a.xml", "public/a.xsl"))
                .hasMessageContaining("time limit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.0", "3.0"})
    void laterVersionsUseStandardConversions(String version) {
        String values = "<xsl:output method='text'/><xsl:template match='/'><xsl:value-of select=\""
                + "1234568e0, format-number(2.5, '0'), number('1e3'), system-property('xsl:version')\"/></xsl:template>";

        assertThat(TestStylesheets.render(MemorySite.createStylesheet(version, values), "<r/>"))
                .isEqualTo("1.234568E6 2 1000 3.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.0", "3.0"})
    void laterVersionsRejectUndeclaredVariable(String version) {
        assertThatThrownBy(() -> TestStylesheets.render(MemorySite.createStylesheet(version, UNDECLARED), "<r/>"))
                .hasMessageContaining("$nope");
    }

    @Test
    void appliesVersionPerModule() {
        MemorySite site = createSite(MemorySite.createStylesheet("3.0", """
                        <xsl:import href='old.xsl'/>
                        <xsl:template match='/'><xsl:apply-imports/>|<xsl:value-of select='2e6'/></xsl:template>"""))
                .withFile("xsl/old.xsl", TestStylesheets.withExpressions(List.of("2000 * 1000"), ""));

        assertThat(site.render("data/secret.xml", "xsl/a.xsl")).isEqualTo("2000000|2.0E6");
    }
}
