package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code current()} in a {@code func:function} is the current node of the caller. */
class FunctionCurrentNodeTest {

    private static final String DOCUMENT = "<r><a/><b/><c/></r>";

    private static String renderCall(String version, String functionBody, String instructions) {
        String stylesheet = TestStylesheets.withDeclarations("""
                <xsl:output method='text'/>
                <func:function name='p:f'>%s</func:function>
                <func:function name='p:inner'><func:result select='name(current())'/></func:function>
                <xsl:key name='k' match='r/*' use='p:inner()'/>
                <xsl:template match="*[../*[p:inner() = 'b']]" mode='m'>matched</xsl:template>
                <xsl:template name='t'><xsl:value-of select='p:f()'/></xsl:template>
                <xsl:function name='p:direct' version='3.0'><xsl:sequence select='p:f()'/></xsl:function>
                <xsl:function name='p:indirect' version='3.0'><xsl:call-template name='t'/></xsl:function>
                <xsl:template match='/'><xsl:for-each select='r/a'>%s</xsl:for-each></xsl:template>
                """.formatted(functionBody, instructions));
        return TestStylesheets.render(stylesheet.replace("version=\"1.0\"", "version=\"" + version + "\""), DOCUMENT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.0 | <func:result select='name(current())'/>                                              | a | abc
            3.0 | <func:result select='name(current())'/>                                              | a | abc
            1.0 | <func:result select='name(../*[name() = name(current())])'/>                         | a | abc
            1.0 | <xsl:param name='n' select='name(current())'/><func:result select='$n'/>             | a | abc
            1.0 | <func:result select='p:inner()'/>                                                    | a | abc
            1.0 | <func:result select="dyn:evaluate('name(current())')"/>                              | a | abc
            1.0 | <func:result><xsl:for-each select='current()'><xsl:value-of select='name()'/></xsl:for-each></func:result> | a | abc
            1.0 | <func:result><xsl:for-each select='../c'><xsl:value-of select='name(current())'/></xsl:for-each></func:result> | c | abc
            1.0 | <func:result select='name(.)'/>                                                      | b | b
            """)
    void aCallInAPredicateSeesTheCurrentNodeOfTheCaller(String version, String body, String value, String expected) {
        String loop = "<xsl:for-each select=\"../*[p:f() = '%s']\"><xsl:value-of select='name()'/></xsl:for-each>";
        assertThat(renderCall(version, body, loop.formatted(value))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <xsl:value-of select="name(key('k', 'b'))"/>                                                | b
            <xsl:apply-templates select='../*' mode='m'/>                                               | matched
            <xsl:for-each select='../*'><xsl:sort select='p:inner()' order='descending'/><xsl:value-of select='name()'/></xsl:for-each> | cba
            <xsl:for-each select='../*'><xsl:sort select="dyn:evaluate('name(current())')" order='descending'/><xsl:value-of select='name()'/></xsl:for-each> | cba
            <xsl:for-each select='../c'><xsl:number count="*[p:inner() != 'a']"/></xsl:for-each>        | 2
            <xsl:value-of select='concat(p:direct(), p:indirect())'/>                                   | 11
            """)
    void everyKindOfCallSitePassesItsCurrentNode(String instructions, String expected) {
        assertThat(renderCall("1.0", "<func:result select='1'/>", instructions)).isEqualTo(expected);
    }
}
