package dev.platen.xml.saxon;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.testing.MemorySite;
import dev.platen.testing.TestSite;
import dev.platen.xml.SharedXmlCache;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class InspectionTest {

    private static final String COMPONENTS = """
            <xsl:variable name="offset" select="count(//item)"/>
            <xsl:template match="/"><r><xsl:apply-templates select="//item" mode="row"/></r></xsl:template>
            <xsl:template match="item | other" mode="row"><i><xsl:call-template name="cell"/></i></xsl:template>
            <xsl:template name="cell"><xsl:value-of select="p:sum(xs:integer(@n), $offset)"/></xsl:template>
            <xsl:function name="p:sum"><xsl:param name="n"/><xsl:param name="total"/>
              <xsl:sequence select="if ($n = 0) then $total else p:sum($n - 1, $total + $n)"/></xsl:function>
            <xsl:template name="unused"><u/></xsl:template>""";

    private final MemorySite site = new MemorySite().withFile("data/a.xml", "<a><item n='2'/><item n='3'/></a>");
    private final Inspection inspection = new Inspection(MemorySite.ENGINE, Inspection.Level.PROFILE);

    private String renderInspected(String declarations) {
        site.withFile("xsl/a.xsl", TestSite.createStylesheet(declarations));
        Transformation transformation = site.createTransformation();
        transformation.setInspection(inspection);
        return site.render(transformation, "data/a.xml", "xsl/a.xsl");
    }

    private Map<String, Long> getCallCounts() {
        return inspection.getProfile().stream()
                .collect(toMap(
                        entry -> entry.component().line() + " "
                                + entry.component().message(),
                        ProfileEntry::callCount));
    }

    @Test
    void profileCountsCallsOfEachComponent() {
        assertThat(renderInspected(COMPONENTS)).endsWith("<r><i>5</i><i>8</i></r>");

        assertThat(getCallCounts())
                .isEqualTo(Map.of(
                        "1 variable $offset", 1L,
                        "2 template match=\"/\"", 1L,
                        "3 template match=\"item | other\" mode=\"row\"", 2L,
                        "4 template name=\"cell\"", 2L,
                        "5 function p:sum()", 7L));
    }

    @Test
    void selfTimesAddUpToTotalTimeOfRootTemplate() {
        renderInspected(COMPONENTS);

        List<ProfileEntry> profile = inspection.getProfile();
        assertThat(profile)
                .filteredOn(entry -> entry.component().line() == 2)
                .extracting(ProfileEntry::totalNanos)
                .containsExactly(
                        profile.stream().mapToLong(ProfileEntry::selfNanos).sum());
    }

    @Test
    void profilingDoesNotInstrumentSharedStylesheet() {
        String inspected = renderInspected(COMPONENTS);
        Map<String, Long> callCounts = getCallCounts();

        assertThat(site.render("data/a.xml", "xsl/a.xsl")).isEqualTo(inspected);
        assertThat(getCallCounts()).isEqualTo(callCounts);
    }

    @Test
    void profilingPreservesTailCalls() {
        assertThat(renderInspected("""
                        <xsl:template match="/" name="loop"><xsl:param name="n" select="50000" as="xs:integer"/>
                          <xsl:choose><xsl:when test="$n = 0">done</xsl:when><xsl:otherwise>
                            <xsl:call-template name="loop"><xsl:with-param name="n" select="$n - 1"/></xsl:call-template>
                          </xsl:otherwise></xsl:choose></xsl:template>""")).endsWith("done");
        assertThat(getCallCounts()).containsEntry("1 template name=\"loop\" match=\"/\"", 50_001L);
    }

    @Test
    void profilingPreservesLazyEvaluation() {
        assertThat(renderInspected("""
                        <xsl:template match="/"><xsl:value-of select="head(p:list(count(//item)))"/></xsl:template>
                        <xsl:function name="p:list"><xsl:param name="n"/>
                          <xsl:sequence select="(1 to 100) ! (if (. lt 90) then . * $n else error())"/></xsl:function>""")).endsWith("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <xsl:message>a &lt; b</xsl:message>                                        | a < b
            <xsl:message>Got <xsl:copy-of select='//item[1]'/></xsl:message>           | Got <item n="2"/>
            <xsl:value-of select='trace(//item, "items")'/>                            | items: (<item n="2"/>, <item n="3"/>)
            <xsl:value-of select='trace((//item[1]/@n, "x", 1))'/>                     | trace: (n="2", "x", 1)
            <xsl:value-of select='trace(//absent, "none")'/>                           | none: ()
            <xsl:value-of select='trace(1, "constant")'/>                              | constant: 1
            <xsl:value-of select='trace(map { "a": count(//item) }, "map")?a'/>        | map: map{"a":2}
            """)
    void recordsMessageWithMarkupAndLine(String instruction, String expected) {
        renderInspected("<xsl:template match='/'>\n\n" + instruction + "</xsl:template>");

        assertThat(inspection.getMessages()).singleElement().satisfies(message -> {
            assertThat(message.message()).isEqualTo(expected);
            assertThat(message.file() + ":" + message.line()).isEqualTo("xsl/a.xsl:3");
        });
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void logsMarkupWithoutInspection(CapturedOutput output) {
        site.withFile("xsl/a.xsl", TestSite.createStylesheet("""
                <xsl:template match="/"><xsl:message select="//item[1]"/><xsl:copy-of select="trace(//item[2], 'last')"/>
                </xsl:template>"""));

        assertThat(site.render("data/a.xml", "xsl/a.xsl")).endsWith("<item n=\"3\"/>");
        assertThat(output.getOut())
                .containsPattern("xsl/a.xsl:1:\\d+: <item n=\"2\"/>")
                .containsPattern("xsl/a.xsl:1:\\d+: last: <item n=\"3\"/>");
    }

    @Test
    void limitsMessageCount() {
        renderInspected("""
                <xsl:template match="/"><xsl:for-each select="1 to 1005"><xsl:message select="."/></xsl:for-each></xsl:template>""");

        assertThat(inspection.getMessages())
                .hasSize(1000)
                .last()
                .extracting(Diagnostic::message)
                .isEqualTo("1000");
        assertThat(inspection.getOmittedMessageCount()).isEqualTo(5);
    }

    @Test
    void assertionFailsOnlyIfEnabled() {
        site.withFile("xsl/a.xsl", TestSite.createStylesheet("""
                <xsl:template match="/"><xsl:assert test="count(//item) = 1">one item</xsl:assert>done</xsl:template>"""));
        XmlEngine engine = new XmlEngine(List.of());
        engine.enableAssertions();
        Transformation transformation = new Transformation(new SharedXmlCache(engine, site), Clock.systemUTC(), site);

        assertThat(site.render("data/a.xml", "xsl/a.xsl")).endsWith("done");
        assertThatThrownBy(() -> site.render(transformation, "data/a.xml", "xsl/a.xsl"))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageMatching("xsl/a.xsl:1:\\d+: xsl:assert failed: one item");
    }
}
