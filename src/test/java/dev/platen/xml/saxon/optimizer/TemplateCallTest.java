package dev.platen.xml.saxon.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.platen.testing.MemorySite;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateCallTest {

    private static String render(String version, String declarations, String document) {
        return new MemorySite()
                .withFile("data/a.xml", document)
                .withFile(
                        "data/a.xsl",
                        MemorySite.createStylesheet(version, "<xsl:output method='text'/>" + declarations))
                .render("data/a.xml", "data/a.xsl");
    }

    @Test
    void doesNotCatchErrorOfCallersVariable() {
        assertThatThrownBy(() -> render("3.0", """
                <xsl:template match='r'>
                  <xsl:variable name='quotients' select='a ! (1 idiv .)'/>
                  <xsl:if test='@isVerbose'><xsl:value-of select='$quotients'/></xsl:if>
                  <xsl:call-template name='print'><xsl:with-param name='items' select='$quotients'/></xsl:call-template>
                </xsl:template>
                <xsl:template name='print'>
                  <xsl:param name='items'/><xsl:try><xsl:value-of select='$items'/><xsl:catch/></xsl:try>
                </xsl:template>""", "<r><a>0</a></r>")).hasMessageContaining("division by zero");
    }

    @Test
    void callsPublicTemplate() {
        assertThat(render("3.0", """
                <xsl:template match='/'>
                  <xsl:call-template name='print'><xsl:with-param name='text' select='name(*)'/></xsl:call-template>
                </xsl:template>
                <xsl:template name='print' visibility='public'>
                  <xsl:param name='text'/><xsl:value-of select='$text'/>
                </xsl:template>""", "<r/>")).isEqualTo("r");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "3.0"})
    void recursesInDefaultOfParameter(String version) {
        assertThat(render(version, """
                <xsl:template match='/'><xsl:call-template name='count'/></xsl:template>
                <xsl:template name='count'>
                  <xsl:param name='n' select='3'/>
                  <xsl:param name='smaller'>
                    <xsl:for-each select='self::node()[$n > 1]'>
                      <xsl:call-template name='count'><xsl:with-param name='n' select='$n - 1'/></xsl:call-template>
                    </xsl:for-each>
                  </xsl:param>
                  <xsl:value-of select='concat($smaller, $n)'/>
                </xsl:template>""", "<r/>")).isEqualTo("123");
    }

    @Test
    void raisesNoErrorForUnusedValues() {
        assertThat(render("3.0", """
                <xsl:template match='r'>
                  <xsl:variable name='price' select='Q{http://www.w3.org/2001/XMLSchema}double(string(@price))'/>
                  <xsl:variable name='total' select='$price * 2e0'/>
                  <xsl:if test='@isPriced'><xsl:value-of select='$price, $total, $total'/></xsl:if>
                  <xsl:call-template name='print'><xsl:with-param name='tax' select='$price div 5e0'/></xsl:call-template>
                </xsl:template>
                <xsl:template name='print'>
                  <xsl:param name='tax'/><xsl:value-of select='if (@isPriced) then $tax else @price'/>
                </xsl:template>""", "<r price='unknown'/>")).isEqualTo("unknown");
    }

    @Test
    void skipsUnusedVariableBeforeOptimizedInstruction() {
        assertThat(render("3.0", """
                <xsl:template match='r'>
                  <xsl:variable name='missing' select='document(@href)'/>
                  <xsl:call-template name='print'>
                    <xsl:with-param name='text'>
                      <xsl:if test='@k'><xsl:copy-of select='$missing'/><xsl:copy-of select='$missing'/></xsl:if>
                      <xsl:value-of select='name()'/>
                    </xsl:with-param>
                  </xsl:call-template>
                </xsl:template>
                <xsl:template name='print'><xsl:param name='text'/><xsl:value-of select='$text'/></xsl:template>""", "<r href='missing.xml'/>")).isEqualTo("r");
    }

    @ParameterizedTest
    @ValueSource(strings = {"next", "@* | *"})
    void runsTailCallsThroughChildStepInConstantStack(String childStep) {
        int rowCount = 20_000;
        String rows = IntStream.range(0, rowCount)
                .mapToObj(index -> "<row><next from='%d' to='%d'/></row>".formatted(index, index + 1))
                .collect(Collectors.joining());
        String declarations = """
                <xsl:key name='rows' match='row' use='next/@from'/>
                <xsl:template match='r'><xsl:apply-templates select='row[1]'/></xsl:template>
                <xsl:template match='row'><xsl:apply-templates select='%s'/></xsl:template>
                <xsl:template match='next'>.<xsl:apply-templates select='key("rows", @to)'/></xsl:template>""";

        assertThat(render("1.0", declarations.formatted(childStep), "<r>" + rows + "</r>"))
                .isEqualTo(".".repeat(rowCount));
    }
}
