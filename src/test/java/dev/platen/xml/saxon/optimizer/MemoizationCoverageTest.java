package dev.platen.xml.saxon.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.expr.instruct.TemplateRule;
import net.sf.saxon.lib.ExtensionFunctionCall;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.StylesheetPackage;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.SequenceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that the allow-list admits the computations that performance depends on. */
class MemoizationCoverageTest {

    private final MemorySite site = new MemorySite();

    private StylesheetPackage compileBenchmarkPage(String name, SharedXmlCache xmlCache) throws IOException {
        for (String module : List.of(name, "layout")) {
            site.withFile("data/" + module + ".xsl", Files.readString(Path.of("bench/pages", module + ".xsl")));
        }
        return compileStylesheet("data/" + name + ".xsl", xmlCache);
    }

    private static StylesheetPackage compileStylesheet(String path, SharedXmlCache xmlCache) {
        return xmlCache.getStylesheet(path, FileAccessScope.PAGE)
                .getOrThrow()
                .executable()
                .getTopLevelPackage();
    }

    private static List<Expression> listReplacements(StylesheetPackage stylesheet) throws XPathException {
        List<Expression> replacements = new ArrayList<>();
        for (Component component : stylesheet.getComponentIndex().values()) {
            if (component.getActor() instanceof Mode mode) {
                mode.processRules(
                        rule -> collectReplacements(((TemplateRule) rule.getAction()).getBody(), replacements));
            } else {
                collectReplacements(component.getActor().getBody(), replacements);
            }
        }
        return replacements;
    }

    private static void collectReplacements(Expression expression, List<Expression> replacements) {
        if (expression instanceof OptimizedExpression) {
            replacements.add(expression);
        }
        expression.operands().forEach(operand -> collectReplacements(operand.getChildExpression(), replacements));
    }

    @ParameterizedTest
    @CsvSource({
        "article, MemoizedNumber, 1",
        "article, IndexedFilter, 1",
        "catalog, MemoizedSelection, 1",
        "report, MemoizedSelection, 2"
    })
    void theBenchmarkPagesAreMemoized(String page, String replacement, int expectedCount) throws Exception {
        assertThat(listReplacements(compileBenchmarkPage(page, site.getXmlCache())))
                .filteredOn(expression -> expression.getClass().getSimpleName().equals(replacement))
                .hasSize(expectedCount);
    }

    @Test
    void theBenchmarkKeyIsMemoizable() throws IOException {
        StylesheetPackage stylesheet = compileBenchmarkPage("report", site.getXmlCache());
        assertThat(stylesheet.getKeyManager().getAllKeyDefinitionSets())
                .filteredOn(key -> key.getKeyName().getLocalPart().equals("category"))
                .singleElement()
                .matches(new ScopeAnalyzer(stylesheet)::isDocumentScoped);
    }

    @Test
    void aDisabledOptimizerLeavesOnlyTheTreeOrder() throws Exception {
        SharedXmlCache xmlCache = new SharedXmlCache(new XmlEngine(List.of(), false), site);
        StylesheetPackage stylesheet = compileBenchmarkPage("report", xmlCache);
        assertThat(listReplacements(stylesheet)).allMatch(StableDocumentOrderExpression.class::isInstance);
        assertThat(stylesheet.getComponentIndex().values())
                .flatMap(Component::getComponentBindings)
                .noneMatch(binding -> binding.getTarget().getActor() instanceof MemoizedGlobalVariable);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <xsl:copy-of select='document($p)/labels/label[@id]'/>                      | true
            <xsl:call-template name='plain'/>                                           | true
            <xsl:apply-templates select='document($p)' mode='plain'/>                   | true
            <xsl:value-of select='str:tokenize($p)[date:year(.) > 1]'/>                 | true
            <xsl:call-template name='tunnel'/>                                          | false
            <xsl:apply-templates select='document($p)' mode='clock'/>                   | false
            <xsl:value-of select='date:year()'/>                                        | false
            <xsl:value-of select='dyn:evaluate($p)'/>                                   | false
            <xsl:value-of select='dyn:sum(document($p), $p)'/>                          | false
            <xsl:value-of select='unparsed-text($p)'/>                                  | false
            """)
    void aGlobalVariableIsMemoizableOnlyIfAllItsCalleesAre(String body, boolean expected) {
        site.withFile("data/a.xsl", MemorySite.createStylesheet("1.0", """
                <xsl:param name='p'/>
                <xsl:template name='plain' match='*' mode='plain'><a><xsl:apply-templates mode='plain'/></a></xsl:template>
                <xsl:template name='tunnel' version='3.0'><xsl:param name='t' tunnel='yes'/><xsl:copy-of select='$t'/></xsl:template>
                <xsl:template match='a' mode='clock'><xsl:value-of select='current-date()'/></xsl:template>
                <xsl:variable name='v' xmlns:str='http://exslt.org/strings' xmlns:dyn='http://exslt.org/dynamic'
                    xmlns:date='http://exslt.org/dates-and-times'>%s</xsl:variable>
                <xsl:template match='/'><xsl:copy-of select='$v'/></xsl:template>
                """.formatted(body)));
        StylesheetPackage stylesheet = compileStylesheet("data/a.xsl", site.getXmlCache());
        GlobalVariable variable = stylesheet.getComponentIndex().values().stream()
                .map(Component::getActor)
                .filter(actor -> actor.getClass() == GlobalVariable.class)
                .map(GlobalVariable.class::cast)
                .findFirst()
                .orElseThrow();
        assertThat(new ScopeAnalyzer(stylesheet).isStylesheetScoped(variable)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGlobalTreeIsSharedBetweenRendersOnlyWithTheOptimizer(boolean isOptimizerEnabled) {
        List<Object> trees = new ArrayList<>();
        SharedXmlCache xmlCache =
                new SharedXmlCache(new XmlEngine(List.of(new NodeRecorder(trees)), isOptimizerEnabled), site);
        site.withFile("data/a.xml", "<a/>").withFile("data/a.xsl", MemorySite.createStylesheet("3.0", """
                <xsl:variable name='v'><copy><xsl:copy-of select="doc('a.xml')"/></copy></xsl:variable>
                <xsl:template match='/'><xsl:sequence select='Q{f}record($v)'/></xsl:template>
                """));
        for (int i = 0; i < 2; i++) {
            site.render(new Transformation(xmlCache, Clock.systemUTC(), this), "data/a.xml", "data/a.xsl");
            System.gc();
        }
        assertThat(trees.get(0).equals(trees.get(1))).isEqualTo(isOptimizerEnabled);
    }

    /** {@code Q{f}record($node)} adds its argument to {@code nodes}. */
    private static final class NodeRecorder extends ExtensionFunctionDefinition {

        private final List<Object> nodes;

        NodeRecorder(List<Object> nodes) {
            this.nodes = nodes;
        }

        @Override
        public StructuredQName getFunctionQName() {
            return new StructuredQName("", "f", "record");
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
                public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
                    return BooleanValue.get(nodes.add(arguments[0].head()));
                }
            };
        }
    }
}
