package dev.platen.xml.saxon.optimizer;

import dev.platen.testing.MemorySite;
import dev.platen.testing.RandomText;

/** Generates random documents, and stylesheets with optimizable expressions and similar ones that are not. */
final class RandomQueries extends RandomText {

    private final boolean version1;

    RandomQueries(long seed) {
        super(seed);
        version1 = random.nextBoolean();
    }

    String generateDocument() {
        return "<r>"
                + repeatRandomly(
                        3,
                        () -> "<g k='" + generateWord() + "'>"
                                + repeatRandomly(5 + random.nextInt(20), this::generateRow) + "</g>")
                + "</r>";
    }

    private String generateRow() {
        return "<i id='%s' n='%d'%s>%s<v>%d</v></i>"
                .formatted(
                        generateWord() + random.nextInt(3),
                        random.nextInt(1000),
                        pickRandom("", " k='" + generateWord() + "'", " k='" + generateWord() + "'"),
                        repeatRandomly(random.nextInt(3), () -> "<t>" + generateWord() + "</t>"),
                        random.nextInt(12));
    }

    String generateWord() {
        return pickRandom("a", "b", "A", "é", "", "1", "01");
    }

    String generateStylesheet() {
        return MemorySite.createStylesheet(
                version1 ? "1.0" : "3.0", """
                <xsl:output method='text'/>
                <xsl:param name='p' select="'b'"/>
                <xsl:variable name='root' select='/'/>
                <xsl:variable name='all' select='//i'/>
                <xsl:variable name='fixed' select="concat('a', '')"/>
                <xsl:variable name='derived' select="concat($p, '')"/>
                <xsl:variable name='copy'><xsl:copy-of select='/r'/></xsl:variable>
                <xsl:variable name='text'><xsl:apply-templates select='r/g'/></xsl:variable>
                <xsl:key name='k' match='i' use='@k'/>
                <xsl:key name='t' match='i' use='t'/>
                <xsl:key name='byParameter' match='i[@k = $p]' use='v'/>
                <xsl:key name='byId' match='i' use='generate-id(..)'/>
                <xsl:template match='*'><xsl:value-of select='concat(name(), @n, "@", position(), " ")'/></xsl:template>
                <xsl:template name='named'>
                  <xsl:param name='n'/><xsl:value-of select='concat($n, $derived, @k)'/>
                  <xsl:if test='$n > 0'>
                    <xsl:call-template name='named'><xsl:with-param name='n' select='$n - 1'/></xsl:call-template>
                  </xsl:if>
                </xsl:template>
                <xsl:template match='/'>
                  <xsl:for-each select='r/g'><xsl:variable name='local' select='i'/>%s</xsl:for-each>
                </xsl:template>
                """.formatted(repeatRandomly(6, () -> generateInstruction() + "|")));
    }

    private String generateInstruction() {
        String nodes = generateNodes();
        return pickRandom(
                "<xsl:variable name='made'>" + repeatRandomly(1 + random.nextInt(3), this::generateContent)
                        + "</xsl:variable>"
                        + "<xsl:value-of select='concat($made, count($made//node()), count($made/text()), name($made/*[1]))'/>",
                "<xsl:apply-templates select=\"" + nodes + "\">" + generateSort() + "</xsl:apply-templates>",
                "<xsl:for-each select=\"" + nodes + "\">" + generateSort()
                        + "<xsl:value-of select='@n'/>,</xsl:for-each>",
                "<xsl:value-of select=\"count(" + nodes + " | $copy//i[v = 1] | " + generateNodes() + ")\"/>",
                "<xsl:value-of select=\"" + nodes + pickRandom("", "/@n", "/t", "/v") + "\"/>",
                version1 ? "" : generateMerge(),
                "<xsl:for-each select='i'>"
                        + pickRandom(
                                "<xsl:value-of select='t'/>",
                                "<xsl:value-of select='@k'/>",
                                "<xsl:value-of select='none'/>",
                                "<xsl:number " + generateNumbering() + "/>",
                                "<xsl:number " + generateNumbering() + "/>",
                                "<xsl:value-of select=\"concat(@k, t[1], '/', $p, v)\"/>",
                                "<xsl:value-of select=\"count(" + nodes + ")\"/>")
                        + "</xsl:for-each>");
    }

    private String generateNumbering() {
        return pickRandom(
                        "",
                        "level='any'",
                        "level='multiple' count='g | i'",
                        "count='i[@k = $p] | i[not(@k = $p)][last()] | g'",
                        "level='any' count='g | i[@k = $p]'",
                        "level='any' count=\"g | key('byParameter', '1')\"",
                        "value='position()'",
                        "value='1 + count(preceding::t)'",
                        "value='1 + count($local[@k = $p])'")
                + pickRandom("", " format='a'", " format='{translate(string($p = $fixed), \"truefals\", \"I\")}'");
    }

    private String generateMerge() {
        String key = pickRandom("@n", "number(v)", "string(@k)", "concat(@k, v)");
        return "<xsl:merge><xsl:merge-source select='i' sort-before-merge='yes'><xsl:merge-key select='" + key
                + "'/></xsl:merge-source><xsl:merge-action><xsl:value-of select='current-merge-group()/@n'/>"
                + "</xsl:merge-action></xsl:merge>";
    }

    private String generateContent() {
        return pickRandom(
                "text",
                "<e a='{@k}{i/t}'>text</e>",
                "<xsl:comment/>",
                "<xsl:call-template name='named'><xsl:with-param name='n' select='3'/></xsl:call-template>",
                "<xsl:value-of select=\"format-number(i[1]/@n, '#,#0.0')\"/>",
                "<xsl:value-of select=\"translate(concat(@k, '😀', none, 'ab'), 'aé😀', 'A')\"/>",
                "<xsl:value-of select=\"concat(@k, '" + "long ".repeat(250) + "', @k)\"/>",
                "<xsl:apply-templates select='i[1] | none'/>",
                "<xsl:apply-templates select='none'/>",
                "<xsl:value-of select=\"concat(@k, '')\"/>",
                "<xsl:copy-of select='" + pickRandom("$text", "i[1]/v/text()", "i[1]") + "'/>",
                // XSLT 1.0 writes no space between two copied values, so unmodified Saxon is not a valid reference
                // there.
                "<xsl:copy-of select='" + pickRandom("count(i)", "concat(@k, 1)") + "'/>" + (version1 ? "." : ""));
    }

    private String generateNodes() {
        String path = pickRandom(
                        "i",
                        "//i",
                        "/r/g/i",
                        "../g/i",
                        ".//i",
                        "$all",
                        "$local",
                        "$root/r/g/i",
                        "$root//i",
                        "following::i",
                        "key('k', " + generateValue() + ")",
                        "key('t', 'a')",
                        "key('byParameter', '1')",
                        "key('byId', generate-id())")
                + repeatRandomly(random.nextInt(3), () -> "[" + generatePredicate() + "]");
        if (random.nextInt(5) > 0) {
            return path;
        }
        return "(" + path + (version1 ? " | " : pickRandom(" | ", " except ", " intersect ")) + generateNodes() + ")";
    }

    private String generatePredicate() {
        String key = pickRandom("@k", "@id", "t", "string(@k)", "../@k", "concat(@k, '1')");
        return pickRandom(
                key + " = " + generateValue(),
                generateValue() + " = " + key,
                key + " != " + generateValue(),
                "v = " + pickRandom("1", "'01'", "count(current()/i) mod 4"),
                "v &lt; 5",
                "position() mod 2 = 1",
                "generate-id() = generate-id(key('k', @k)[1])",
                "generate-id(@k) = generate-id(t[2])",
                version1
                        ? "last()"
                        : pickRandom("@k eq $p", ". &lt;&lt; $all[9]", "string(@k) eq string(current()/@k)"));
    }

    private String generateValue() {
        return pickRandom("'a'", "$p", "$fixed", "$derived", "current()/@k", "$all[3]/t", "$local/t", "current()/none");
    }

    private String generateSort() {
        return repeatRandomly(
                random.nextInt(3),
                () -> "<xsl:sort "
                        + pickRandom(
                                "select='string(@k)'",
                                "select='v' data-type='number'",
                                "select='@k' data-type='number' order='descending'",
                                "select='@k = $p'",
                                "select='position()' data-type='number' order='descending'",
                                "select='@n' order=\"{substring('descending', 1, 10 * number($p = 'a'))}"
                                        + "{substring('ascending', 1, 9 * number($p != 'a'))}\"")
                        + "/>");
    }
}
