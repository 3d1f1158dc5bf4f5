package dev.platen.xml.saxon.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.MemorySite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileDependency;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.output.OutputBuffer;
import java.lang.ref.WeakReference;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.lib.ExtensionFunctionCall;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.om.TreeInfo;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.SequenceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoizationTest {

    private static final String ROWS = "<r>" + "<i k='a'>1</i><i k='b'>2</i>".repeat(20) + "</r>";

    private final MemorySite site =
            new MemorySite().withFile("data/a.xml", ROWS).withFile("data/b.xml", "<b>1</b>");

    private void writeStylesheet(String declarations, String xpath) {
        site.withFile("data/a.xsl", MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/><xsl:param name='p' select="'none'"/>%s
                <xsl:template match='/'><xsl:value-of select="%s"/></xsl:template>
                """.formatted(declarations, xpath)));
    }

    private String render() {
        return site.render("data/a.xml", "data/a.xsl");
    }

    private String render(String p) {
        return site.render("data/a.xml", "data/a.xsl", Map.of("p", p));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:variable name='v' select='$p'/>",
                "<xsl:variable name='w' select='$p'/><xsl:variable name='v' select='string($w)'/>",
                "<xsl:function name='Q{f}f'><xsl:sequence select='$p'/></xsl:function>"
                        + "<xsl:variable name='v' select='Q{f}f()'/>",
                "<xsl:function name='Q{f}f' cache='yes'><xsl:param name='n'/><xsl:sequence select='$p'/></xsl:function>"
                        + "<xsl:variable name='w' select='Q{f}f(1)'/><xsl:variable name='v' select='$w[2], Q{f}f(1)'/>",
                "<xsl:variable name='f' select='function() { $p }'/><xsl:variable name='v' select='$f()'/>",
                "<xsl:template match='b'><xsl:value-of select='$p'/></xsl:template>"
                        + "<xsl:variable name='v' select='string-join(Q{f}f())'/><xsl:function name='Q{f}f'>"
                        + "<xsl:apply-templates select=\"doc('b.xml')/b\"/></xsl:function>",
                "<xsl:key name='k' match='b' use='$p'/><xsl:variable name='v'"
                        + " select=\"('none', 'x', 'y')[key('k', ., doc('b.xml'))]\"/>",
                "<xsl:variable name='v' as='item()'><xsl:try><xsl:sequence select='error((), $p)'/><xsl:catch"
                        + " select='$Q{http://www.w3.org/2005/xqt-errors}description'/></xsl:try></xsl:variable>"
            })
    void doesNotLeakParameterThroughGlobalVariable(String declarations) {
        writeStylesheet(declarations, "$v");
        assertThat(List.of(render(), render("x"), render("y"), render())).containsExactly("none", "x", "y", "none");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "<xsl:for-each-group select='$p' group-by='.'>%s</xsl:for-each-group>" + "|current-grouping-key()",
                "<xsl:for-each-group select='$p' group-by='.'>%s</xsl:for-each-group>|current-group()",
                "<xsl:analyze-string select='$p' regex='.'><xsl:matching-substring>%s</xsl:matching-substring>"
                        + "</xsl:analyze-string>|regex-group(0)",
                "<xsl:merge><xsl:merge-source select='$p'><xsl:merge-key select='.'/></xsl:merge-source>"
                        + "<xsl:merge-action>%s</xsl:merge-action></xsl:merge>|current-merge-key()",
                "<xsl:for-each select='$p'>%s</xsl:for-each>|current()",
                "%s|Q{f}p()"
            })
    void doesNotMemoizeSelectionThatReadsDynamicContext(String frame, String value) {
        String loop =
                "<xsl:for-each select='$source/r/i[starts-with(@k, %s)]'><xsl:value-of select='.'/>".formatted(value)
                        + "</xsl:for-each>";
        writeStylesheet(
                "<xsl:variable name='source' select='/'/><xsl:variable name='v'>" + frame.formatted(loop)
                        + "</xsl:variable><xsl:function name='Q{f}p'><xsl:sequence select='$p'/></xsl:function>",
                "$v");
        assertThat(List.of(render("a"), render("b"), render("a")))
                .containsExactly("1".repeat(20), "2".repeat(20), "1".repeat(20));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "3.0"})
    void doesNotLeakParameterThroughStartOfSelection(String version) {
        site.withFile("data/c.xml", "<b>2</b>").withFile("data/a.xsl", MemorySite.createStylesheet(version, """
                <xsl:output method='text'/><xsl:param name='p'/>
                <xsl:variable name='v'>
                  <xsl:variable name='chosen' select="document(concat($p, '.xml'))"/>
                  <xsl:for-each select='$chosen/b'><xsl:sort/><xsl:value-of select='.'/></xsl:for-each>
                  <xsl:if test="document('b.xml')/none"><xsl:copy-of select='$chosen'/></xsl:if>
                </xsl:variable>
                <xsl:template match='/'><xsl:value-of select='$v'/></xsl:template>
                """));
        assertThat(List.of(render("b"), render("c"), render("b"))).containsExactly("1", "2", "1");
    }

    @Test
    void isolatesConcurrentTransformations() {
        writeStylesheet(
                "<xsl:variable name='rows' select=\"doc('a.xml')//i\"/><xsl:variable name='v' select='$rows[@k = $p]'/>",
                "count($v), $v[1], count(r/i[@k = $p])");
        Map<String, String> expected = Map.of("a", "20 1 20", "b", "20 2 20", "c", "0 0");
        IntStream.range(0, 3000).parallel().forEach(run -> {
            String p = List.of("a", "b", "c").get(run % 3);
            assertThat(render(p)).isEqualTo(expected.get(p));
        });
    }

    @Test
    void buildsOversizedKeyIndexOncePerTransformation() {
        AtomicInteger calls = new AtomicInteger();
        SharedXmlCache xmlCache = new SharedXmlCache(new XmlEngine(List.of(createCountingFunction(calls))), site);
        writeStylesheet(
                "<xsl:key name='k' match='i' use='if (Q{f}count(.)) then 1 to 1000 else 0'/>",
                "for $n in 1 to 5 return count(key('k', $n))");
        assertThat(site.render(new Transformation(xmlCache, Clock.systemUTC(), this), "data/a.xml", "data/a.xsl"))
                .isEqualTo("40 40 40 40 40");
        assertThat(calls).hasValue(40);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:variable name='w' select='name(*)'/><xsl:variable name='v' select='string($w)'/>",
                "<xsl:variable name='v' select='name(root#0()/*)'/>",
                "<xsl:variable name='v' select=\"name(function-lookup(node-name(doc('f.xml')/*), 0)()/*)\"/>",
                "<xsl:key name='k' match='/*' use='1'/><xsl:variable name='v' select=\"name(key('k', 1))\"/>",
                "<xsl:key name='k' match='/*' use='1'/><xsl:variable name='v' select=\"name(key#2('k', 1))\"/>",
                "<xsl:attribute-set name='s' use-attribute-sets='t'/><xsl:attribute-set name='t'>"
                        + "<xsl:attribute name='a' select='name(*)'/></xsl:attribute-set>"
                        + "<xsl:variable name='w'><e xsl:use-attribute-sets='s'/></xsl:variable>"
                        + "<xsl:variable name='v' select='$w/e/@a'/>",
                "<xsl:template name='t'><xsl:value-of select='name(*)'/></xsl:template>"
                        + "<xsl:variable name='v'><xsl:call-template name='t'/></xsl:variable>",
                "<xsl:variable name='v'><xsl:iterate select='1'><xsl:param name='n' select='name(*)'/>"
                        + "<xsl:value-of select='$n'/></xsl:iterate></xsl:variable>",
                "<xsl:variable name='v'><xsl:iterate select='1'><xsl:on-completion select='name($w)'/>"
                        + "</xsl:iterate></xsl:variable><xsl:variable name='w' select='*'/>",
                "<xsl:variable name='v'><xsl:try select='error()'><xsl:catch select='name(*)'/></xsl:try></xsl:variable>",
                "<xsl:variable name='w'><xsl:copy-of select='current()'/></xsl:variable>"
                        + "<xsl:variable name='v' select='name($w/*)'/>",
                "<xsl:variable name='v' xmlns:d='http://exslt.org/dynamic' select=\"d:evaluate('name(*)')\"/>"
            })
    void doesNotLeakSourceDocument(String declarations) {
        site.withFile("data/f.xml", "<root xmlns='http://www.w3.org/2005/xpath-functions'/>");
        writeStylesheet(declarations, "$v");
        assertThat(render()).isEqualTo("r");
        assertThat(site.render("data/b.xml", "data/a.xsl")).isEqualTo("b");
    }

    @Test
    void doesNotMemoizeCurrentDate() {
        writeStylesheet("<xsl:variable name='v' select='year-from-date(current-date())'/>", "$v");
        for (String year : List.of("2001", "2002")) {
            Clock clock = Clock.fixed(Instant.parse(year + "-06-01T00:00:00Z"), ZoneOffset.UTC);
            Transformation run = new Transformation(site.getXmlCache(), clock, this);
            assertThat(site.render(run, "data/a.xml", "data/a.xsl")).isEqualTo(year);
            assertThat(run.isRepeatable()).isFalse();
        }
    }

    static List<String> listFileExpressions() {
        return List.of(
                "doc('b.xml')",
                "document('b.xml')/b",
                "parse-xml(unparsed-text('b.xml'))",
                "if (doc-available('b.xml')) then doc('b.xml') else 0");
    }

    @ParameterizedTest
    @MethodSource("listFileExpressions")
    void recordsFileDependencyOfMemoizedGlobalVariable(String select) {
        writeStylesheet(
                "<xsl:variable name='w' select=\"" + select + "\"/><xsl:variable name='v' select='$w + 1'/>", "$v");
        assertThat(render()).isEqualTo("2");

        Transformation secondTransformation = site.createTransformation();
        assertThat(site.render(secondTransformation, "data/a.xml", "data/a.xsl"))
                .isEqualTo("2");
        assertThat(secondTransformation.getContentDependencies())
                .extracting(FileDependency::path)
                .contains("data/b.xml");
    }

    @ParameterizedTest
    @MethodSource("listFileExpressions")
    void recomputesGlobalVariableWhenItsFileChanges(String select) {
        writeStylesheet(
                "<xsl:variable name='w' select=\"" + select + "\"/><xsl:variable name='v' select='$w + 1'/>", "$v");
        assertThat(render()).isEqualTo("2");
        assertThat(render()).isEqualTo("2");

        site.withFile("data/b.xml", "<b>5</b>");
        assertThat(render()).isEqualTo("6");
    }

    @Test
    void callsExtensionFunctionInEveryTransformation() {
        AtomicInteger calls = new AtomicInteger();
        SharedXmlCache xmlCache = new SharedXmlCache(new XmlEngine(List.of(createCountingFunction(calls))), site);
        writeStylesheet("""
                <xsl:variable name='v' select="doc('b.xml')/b[Q{f}count(.)]"/>
                <xsl:key name='k' match='i' use='Q{f}count(.)'/>
                """, "$v, count(key('k', true())), $v is doc('b.xml')/b");
        for (int run = 0; run < 3; run++) {
            assertThat(site.render(new Transformation(xmlCache, Clock.systemUTC(), this), "data/a.xml", "data/a.xsl"))
                    .isEqualTo("1 40 true");
        }
        assertThat(calls).hasValue(3 * (1 + 40));
    }

    private static ExtensionFunctionDefinition createCountingFunction(AtomicInteger calls) {
        return new ExtensionFunctionDefinition() {
            @Override
            public StructuredQName getFunctionQName() {
                return new StructuredQName("", "f", "count");
            }

            @Override
            public SequenceType[] getArgumentTypes() {
                return new SequenceType[] {SequenceType.SINGLE_NODE};
            }

            @Override
            public SequenceType getResultType(SequenceType[] arguments) {
                return SequenceType.SINGLE_BOOLEAN;
            }

            @Override
            public ExtensionFunctionCall makeCallExpression() {
                return new ExtensionFunctionCall() {
                    @Override
                    public Sequence call(XPathContext context, Sequence[] arguments) {
                        calls.incrementAndGet();
                        return BooleanValue.TRUE;
                    }
                };
            }
        };
    }

    @Test
    void indexesDoNotRetainTheirTree() {
        writeStylesheet("<xsl:key name='k' match='i' use='@k'/>", "count(key('k', 'a')), count(r/i[@k = $p])");
        assertThat(List.of(render("a"), render("b"))).containsOnly("20 20");
        WeakReference<TreeInfo> tree = new WeakReference<>(site.getXmlCache()
                .getDocument("data/a.xml")
                .getOrThrow()
                .getUnderlyingNode()
                .getTreeInfo());

        site.withFile("data/a.xml", "<r/>");
        assertThat(render()).isEqualTo("0 0");
        await().until(() -> {
            System.gc();
            return tree.get() == null;
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:function name='Q{f}f'><xsl:sequence select='$v'/></xsl:function>"
                        + "<xsl:variable name='v' select='Q{f}f() + 1'/>",
                "<xsl:key name='k' match='i' use=\"key(string(@k[. = 'c']) || 'k', 'a')\"/>"
                        + "<xsl:variable name='v' select=\"key('k', 'a')\"/>"
            })
    void reportsCircularDefinitionInEveryTransformation(String declarations) {
        writeStylesheet(declarations, "$v");
        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(this::render)
                    .hasMessageStartingWith("data/a.xsl:")
                    .hasMessageContaining("ircular");
        }
    }

    @Test
    void identifiesDocumentsByUri() {
        writeStylesheet("", "document-uri(doc('b.xml')), doc('b.xml') is document('./b.xml'), doc('a.xml') is /");
        assertThat(render()).isEqualTo("site:/data/b.xml true true");
    }

    @Test
    void memoizedDocumentRetainsItsUri() {
        writeStylesheet("<xsl:variable name='v' select=\"doc('b.xml')\"/>", "document-uri($v)");
        assertThat(List.of(render(), render())).containsOnly("site:/data/b.xml");
    }

    @Test
    void appliesStripSpaceToAllInputsOfChainStep() {
        site.withFile("data/spaced.xml", "<s> <t/> </s>")
                .withFile(
                        "data/first.xsl", MemorySite.createStylesheet("3.0", "<xsl:mode on-no-match='shallow-copy'/>"));
        writeStylesheet("<xsl:strip-space elements='s'/>", "count(s/node()), count($p/s/node())");
        Transformation run = site.createTransformation();
        XdmNode spaced = site.getXmlCache().getDocument("data/spaced.xml").getOrThrow();
        List<CompiledStylesheet> chain = List.of(
                run.getStylesheet("data/first.xsl", FileAccessScope.PAGE),
                run.getStylesheet("data/a.xsl", FileAccessScope.PAGE));
        OutputBuffer out = new OutputBuffer();
        run.run(spaced, chain, FileAccessScope.PAGE, name -> spaced).writeMarkup(out);
        assertThat(out.toByteArray()).asString().isEqualTo("1 1");
    }
}
