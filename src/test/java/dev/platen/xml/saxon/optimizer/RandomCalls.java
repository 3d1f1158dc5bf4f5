package dev.platen.xml.saxon.optimizer;

import static java.util.stream.Collectors.joining;

import dev.platen.testing.MemorySite;
import dev.platen.testing.RandomText;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates XSLT 3.0 templates and functions that pass lazy values to each other from within every instruction. */
final class RandomCalls extends RandomText {

    static final String DOCUMENT = """
            <r k='2' xmlns:q='urn:q'>1<a q:n='x_y'>3</a><!--c--><q:b n='4'>é_\uD83D\uDE00<a>6</a></q:b><a>5</a><?p 7?></r>""";

    private static final int TEMPLATE_COUNT = 4;

    RandomCalls(long seed) {
        super(seed);
    }

    String generateStylesheet() {
        return MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/>
                <xsl:template match='/'>
                  <xsl:for-each select='r, r/*[2]'><xsl:call-template name='t0'/></xsl:for-each>
                </xsl:template>
                %s""".formatted(IntStream.range(0, TEMPLATE_COUNT)
                .mapToObj(this::generateComponents)
                .collect(joining())));
    }

    /** A component calls only those with a higher {@code index}, so the recursion ends. */
    private String generateComponents(int index) {
        return """
                <xsl:template name='t%1$d' match='*' mode='m%1$d'>
                  <xsl:param name='x' %2$s/><xsl:param name='y' select="%3$s"/>%4$s
                  <xsl:variable name='v' select="%5$s"/>
                  <xsl:value-of select='"[", $x, $y, count($x), $z, "]"'/>%6$s%7$s
                </xsl:template>
                <xsl:function name='Q{urn:f}f%1$d'>
                  <xsl:param name='x'/><xsl:param name='y'/><xsl:param name='node'/>
                  <xsl:for-each select='$node'><xsl:variable name='v' select='node()'/>%8$s</xsl:for-each>
                </xsl:function>
                <xsl:function name='Q{urn:f}g%1$d'>
                  <xsl:param name='x'/>
                  <xsl:call-template name='print'><xsl:with-param name='items' select='$x'/></xsl:call-template>
                </xsl:function>
                %9$s""".formatted(
                        index,
                        pickRandom("", "select='2'", "select='a'"),
                        pickRandom("$x", "($x, 1)", "'_'", "@*"),
                        pickRandom(
                                "<xsl:param name='z'/>",
                                "<xsl:param name='z'><e><xsl:value-of select='$y'/></e></xsl:param>",
                                "<xsl:param name='z' select='$x[1]'/>",
                                "<xsl:param name='z' tunnel='yes'/>"),
                        generateValue(1, false),
                        generateInstruction(index + 1, 2),
                        generateInstruction(index + 1, 1),
                        generateInstruction(index + 1, 0),
                        index > 0 ? "" : """
                                <xsl:template name='print'>
                                  <xsl:param name='items'/><xsl:value-of select='count($items), $items'/>
                                </xsl:template>""");
    }

    private String generateInstruction(int index, int depth) {
        if (depth == 0) {
            return index == TEMPLATE_COUNT || random.nextInt(4) == 0
                    ? "<xsl:value-of select=\"%s\"/>".formatted(generateValue(2, true))
                    : generateCall(index);
        }
        return pickRandom(
                        "%s",
                        "<e>%s</e>",
                        "<xsl:if test='@k'>%s</xsl:if>",
                        "<xsl:for-each select='a'>%s</xsl:for-each>",
                        "<xsl:for-each-group select='*' group-by='name()'>%s</xsl:for-each-group>",
                        "<xsl:try>%s<xsl:catch>caught</xsl:catch></xsl:try>",
                        "<xsl:try><xsl:value-of select='error()'/><xsl:catch>%s</xsl:catch></xsl:try>",
                        "<xsl:iterate select='*'><xsl:param name='x' select='$y'/>%s<xsl:next-iteration>"
                                + "<xsl:with-param name='x' select='$x, name()'/></xsl:next-iteration></xsl:iterate>",
                        "<xsl:iterate select='*'><xsl:break>%s</xsl:break></xsl:iterate>",
                        "<xsl:fork><xsl:sequence>%s</xsl:sequence></xsl:fork>",
                        "<xsl:where-populated>%s</xsl:where-populated>",
                        "<e>%s<xsl:on-empty>empty</xsl:on-empty></e>",
                        "<e><xsl:on-non-empty>%s</xsl:on-non-empty>.</e>",
                        "<xsl:document>%s</xsl:document>",
                        "<xsl:copy select='.'>%s</xsl:copy>",
                        "<xsl:value-of separator=','>%s</xsl:value-of>",
                        "<xsl:variable name='w' as='item()*'>%s</xsl:variable><xsl:value-of select='$w, count($w)'/>",
                        "<xsl:variable name='w'>%s</xsl:variable><xsl:value-of select='$w, string-length($w)'/>",
                        "<xsl:merge><xsl:merge-source select='.'><xsl:merge-key select='name()'/></xsl:merge-source>"
                                + "<xsl:merge-action>%s</xsl:merge-action></xsl:merge>",
                        "<xsl:perform-sort><xsl:sort select='string()'/>%s</xsl:perform-sort>")
                .formatted(generateInstruction(index, depth - 1));
    }

    private String generateCall(int index) {
        String arguments = Stream.of("y", "x")
                .filter(name -> random.nextInt(4) > 0)
                .map(name -> "<xsl:with-param name='%s' select=\"%s\"/>".formatted(name, generateValue(1, true)))
                .collect(joining("", "", pickRandom("", "<xsl:with-param name='z' select='name()' tunnel='yes'/>")));
        return switch (random.nextInt(6)) {
            case 0 ->
                "<xsl:apply-templates select='%s' mode='m%d'>%s</xsl:apply-templates>"
                        .formatted(pickRandom("a", "@* | text() | a", ".", "root()"), index, arguments);
            case 1 ->
                "<xsl:sequence select=\"%s(%s, %s, .)\"/>"
                        .formatted(
                                pickRandom("Q{urn:f}f%d", "Q{urn:f}f%d#3").formatted(index),
                                generateValue(1, true),
                                generateValue(1, true));
            default -> "<xsl:call-template name='t%d'>%s</xsl:call-template>".formatted(index, arguments);
        };
    }

    private String generateValue(int depth, boolean hasVariable) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return pickRandom(
                    "$x",
                    "$y",
                    hasVariable ? "$v" : "$x",
                    "3",
                    "'_'",
                    "()",
                    ".",
                    "a",
                    "@*",
                    "(@*, *)",
                    "node()/name()");
        }
        return pickRandom(
                        "(%s, %s)",
                        "(%s)[position() > 1]",
                        "((%s) ! string())",
                        "Q{urn:f}g0((%s)[string()])",
                        "for-each(%s, function($item) { concat($item, '_') })",
                        "(number((%s)[1]) * 2e0 mod number((%s)[1]))",
                        "contains(string((%s)[1]), string((%s)[1]))",
                        "substring-before(string((%s)[1]), string((%s)[1]))",
                        "substring-after(string((%s)[1]), string((%s)[1]))",
                        "concat((%s)[1], '_', (%s)[1])")
                .formatted(generateValue(depth - 1, hasVariable), generateValue(depth - 1, hasVariable));
    }
}
