package dev.platen.xml.saxon.optimizer;

import dev.platen.testing.MemorySite;
import dev.platen.testing.RandomText;

/** Generates random documents, and template rules that compete by name, kind, position and parameter. */
final class RandomRules extends RandomText {

    private int ruleCount;

    RandomRules(long seed) {
        super(seed);
    }

    String generateDocument() {
        return "<r xmlns:n='urn:n'>" + repeatRandomly(8, () -> generateNode(3)) + "</r>";
    }

    private String generateNode(int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return pickRandom("one", "two", " ", "<!--c-->", "<?a data?>", "<?b?>");
        }
        // Enough names for collisions in a TemplateRuleCache.
        String name = pickRandom("a", "a", "b", "c", "n:a", "e" + random.nextInt(600));
        return "<%s%s>%s</%1$s>"
                .formatted(
                        name,
                        pickRandom("", " k='1'", " k='2' a='x'"),
                        repeatRandomly(random.nextInt(5), () -> generateNode(depth - 1)));
    }

    String generateStylesheet() {
        return MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/>
                <xsl:param name='p'/>
                <xsl:mode name='m' on-no-match='%s'/>
                <xsl:template match='/' priority='9'>
                  <xsl:variable name='text'>text<a>more</a></xsl:variable>
                  <xsl:apply-templates select='//node() | //@*'/>|<xsl:apply-templates select='$text/node(), //a' mode='m'/>.
                </xsl:template>
                %s""".formatted(
                        pickRandom("text-only-copy", "shallow-skip", "deep-skip"),
                        repeatRandomly(random.nextInt(14), this::generateRule)));
    }

    private String generateRule() {
        String pattern = pickRandom(
                "a",
                "b",
                "a | c",
                "n:a",
                "n:*",
                "*:a",
                "*",
                "node()",
                "text()",
                "comment()",
                "@k",
                "@a",
                "@*",
                "processing-instruction(a)",
                "processing-instruction()",
                "a[@k]",
                "*[@k = $p]",
                "b/a",
                "a//c",
                "a[1]",
                "b/text()",
                "text()[. = \"one\"]",
                "node()[last()]",
                "@k[. = $p]",
                ".[. instance of text()]");
        return """
                <xsl:template match='%s' xmlns:n='urn:n' %s %s>
                  <xsl:param name='given' select='name()'/><xsl:param name='passed' tunnel='yes'/>
                  <xsl:value-of select='"(%d", position(), last(), $given, $passed'/>%s%s</xsl:template>""".formatted(
                        pattern,
                        pickRandom("", "", "priority='" + (random.nextInt(3) - 1) + "'"),
                        pickRandom("", "mode='m'", "mode='#all'"),
                        ruleCount++,
                        repeatRandomly(random.nextInt(3), this::generateInstruction),
                        pickRandom("", ")", ")"));
    }

    private String generateInstruction() {
        if (random.nextInt(6) == 0) {
            return "<xsl:next-match/>";
        }
        return "<xsl:apply-templates %s %s>%s</xsl:apply-templates>"
                .formatted(
                        "select='" + pickRandom("node()", "*", "a", "@*", "@k", "text()") + "'",
                        pickRandom("", "mode='m'", "mode='#current'"),
                        pickRandom(
                                "",
                                "<xsl:with-param name='given' select='position()'/>",
                                "<xsl:with-param name='passed' select='name()' tunnel='yes'/>"));
    }
}
