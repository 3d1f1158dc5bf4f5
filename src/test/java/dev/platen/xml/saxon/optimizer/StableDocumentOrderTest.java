package dev.platen.xml.saxon.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import dev.platen.xml.SharedXmlCache;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.XmlEngine;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StableDocumentOrderTest {

    private static final List<String> FILES = List.of("data/a.xml", "data/b.xml", "data/c.xml");

    /** Uses a new engine, to simulate another process. */
    private static String render(String xpath, List<String> loadOrder) {
        MemorySite site = new MemorySite();
        FILES.forEach(file -> site.withFile(file, "<r x='1' y='2'><t>" + file.charAt(5) + "</t></r>"));
        site.withFile("data/a.xsl", MemorySite.createStylesheet("3.0", """
                <xsl:output method='text'/>
                <xsl:variable name='tree'><r z='3'/></xsl:variable>
                <xsl:variable name='twin'><r z='3'/></xsl:variable>
                <xsl:variable name='text'>text</xsl:variable>
                <xsl:function name='Q{f}evaluate'><xsl:param name='xpath'/><xsl:evaluate xpath='$xpath'/></xsl:function>
                <xsl:template match='/' xmlns:dyn='http://exslt.org/dynamic'><xsl:value-of select="%s"/></xsl:template>
                """.formatted(xpath)));
        SharedXmlCache xmlCache = new SharedXmlCache(new XmlEngine(List.of()), site);
        loadOrder.forEach(xmlCache::getDocument);
        List<String> results = Stream.generate(() ->
                        site.render(new Transformation(xmlCache, Clock.systemUTC(), site), "data/a.xml", "data/a.xsl"))
                .limit(2)
                .toList();
        assertThat(results.get(1)).isEqualTo(results.get(0));
        return results.get(0);
    }

    private static String renderInAnyLoadOrder(String xpath) {
        String result = render(xpath, FILES);
        assertThat(render(xpath, List.of("data/c.xml", "data/b.xml"))).isEqualTo(result);
        return result;
    }

    @Test
    void generatesUniqueIdsRegardlessOfLoadOrder() {
        String ids = renderInAnyLoadOrder("(/, doc('b.xml'), $tree, $twin, $text)"
                + " ! (descendant-or-self::node(), .//@*, .//namespace::*) ! generate-id()");
        assertThat(ids.split(" ")).hasSize(26).doesNotHaveDuplicates().allMatch(id -> id.matches("[a-z][a-z0-9]*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            document(('c.xml', 'b.xml', 'c.xml'))/r/t                   ; c b
            (doc('c.xml'), doc('b.xml'), /)//t                          ; a c b
            doc('b.xml')//t | doc('c.xml')//t | //t                     ; a b c
            document(('c.xml', 'b.xml'))//t except doc('b.xml')//t      ; c
            innermost((doc('c.xml'), doc('b.xml'), /) ! (r, r/t))       ; a c b
            outermost((doc('c.xml'), doc('b.xml'), /) ! (r, r/t))       ; a c b
            dyn:evaluate('doc(''b.xml'')//t | doc(''c.xml'')//t | //t') ; a b c
            dyn:map(document(('b.xml', 'c.xml')), 'r/t')                ; b c
            dyn:closure(document(('b.xml', 'c.xml')), 'r')              ; b c
            Q{f}evaluate('doc(''b.xml'')//t | doc(''c.xml'')//t')       ; b c
            count(document(('c.xml', 'b.xml'))), doc('c.xml') >> doc('b.xml') ; 2 false
            """)
    void ordersTreesByFirstUse(String xpath, String expected) {
        assertThat(renderInAnyLoadOrder(xpath)).isEqualTo(expected);
    }
}
