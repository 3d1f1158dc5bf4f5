package dev.platen.xml.saxon.xslt1;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.testing.RandomText;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random named templates pass values of every type to each other, and compute what libxslt computes. */
class TemplateCallDifferentialTest {

    private static final int TEMPLATE_COUNT = 6;
    private static final String DOCUMENT =
            "<r k='2' m='x_y'>1<a>3</a><!--c--><b n='4' q:n='9' xmlns:q='urn:q'>é_\uD83D\uDE00_7</b><a>5</a>" + "<long>"
                    + "ab_".repeat(400) + "</long><?p 6?></r>";

    @TempDir
    private Path directory;

    static IntStream listSeeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("listSeeds")
    void matchesLibxslt(int seed) throws Exception {
        String stylesheet = new Generator(seed).generateStylesheet();

        assertThat(TestStylesheets.render(stylesheet, DOCUMENT))
                .as("seed %d", seed)
                .isEqualTo(Xsltproc.render(stylesheet, DOCUMENT, directory));
    }

    private static final class Generator extends RandomText {

        Generator(long seed) {
            super(seed);
        }

        String generateStylesheet() {
            return MemorySite.createStylesheet(
                    "1.0",
                    "<xsl:output method='text'/><xsl:template match='/'><xsl:for-each select='r | r/b | r/@k'>"
                            + "<xsl:call-template name='t0'/></xsl:for-each><xsl:apply-templates select='r/*'/>"
                            + "</xsl:template>"
                            + IntStream.range(0, TEMPLATE_COUNT)
                                    .mapToObj(this::generateTemplate)
                                    .collect(Collectors.joining()));
        }

        /** A template calls only later ones, so the recursion ends. The first is also a template rule. */
        private String generateTemplate(int index) {
            return """
                    <xsl:template name='t%d' %s>
                      <xsl:param name='x' %s/><xsl:param name='y' select="%s"/><xsl:param name='z'>%s</xsl:param>
                      <xsl:variable name='v' select="%s"/>
                      <xsl:value-of select="concat('[', $v, '|', %s, '|', $z, ']')"/>
                      <xsl:for-each select="%s">(<xsl:value-of select='name()'/>)</xsl:for-each>
                      <xsl:if test="%s">%s</xsl:if><xsl:value-of select='$x'/>%s
                    </xsl:template>""".formatted(
                            index,
                            index == 0 ? "match='a'" : "",
                            pickRandom("", "select='2'", "select='a'"),
                            pickRandom("$x", "$x + 1", "'_'", "@*"),
                            pickRandom("", "7", "<xsl:value-of select='$y'/>_", "<e>8</e>"),
                            generateValue(2),
                            generateValue(3),
                            generateUnion(),
                            generateValue(2),
                            generateCall(index + 1),
                            generateCall(index + 1 + random.nextInt(2)));
        }

        private String generateCall(int index) {
            if (index >= TEMPLATE_COUNT) {
                return "";
            }
            return Stream.of("z", "x", "y")
                    .filter(name -> random.nextInt(4) > 0)
                    .map(name -> random.nextInt(4) == 0
                            ? "<xsl:with-param name='%s'><xsl:value-of select='$v'/>1</xsl:with-param>".formatted(name)
                            : "<xsl:with-param name='%s' select=\"%s\"/>".formatted(name, generateValue(2)))
                    .collect(Collectors.joining(
                            "", "<xsl:call-template name='t" + index + "'>", "</xsl:call-template>"));
        }

        private String generateUnion() {
            return Stream.generate(() -> pickRandom(
                            "a", "b", "*", "@*", "@m", "text()", "comment()", "processing-instruction()", "self::b"))
                    .limit(1 + random.nextInt(4))
                    .collect(Collectors.joining(" | "));
        }

        private String generateValue(int depth) {
            if (depth == 0 || random.nextInt(4) == 0) {
                return pickRandom(
                        "$x", "$y", "$z", "$x", "$y", "0", "3", "'_'", "'3'", "''", "a", "b", "long", "@k", "none");
            }
            // Exact arithmetic only: libxslt formats large numbers and fractions differently.
            return pickRandom(
                            "((%s + %s) mod 100)",
                            "(%s mod 100 - %s mod 7)",
                            "((%s mod 10) * (%s mod 10))",
                            "(%s = %s)",
                            "(%s != %s)",
                            "(%s > %s)",
                            "contains(%s, %s)",
                            "substring-before(%s, %s)",
                            "substring-after(%s, %s)",
                            "concat(%s, '_', %s)",
                            "string-length(concat(%s, %s))")
                    .formatted(generateValue(depth - 1), generateValue(depth - 1));
        }
    }
}
