package dev.platen.xml.saxon.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.MemorySite;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RawTextEscaperTest {

    /** The direct writer, Saxon's serializer, and each with the method chosen by the root element. */
    private static final List<String> OUTPUT_ATTRIBUTES =
            List.of("method='html'", "method='html' encoding='ISO-8859-1'", "", "item-separator=''");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <script>VALUE</script>                               | </script><b>  | <script></scrip\\u0074><b></script>
            <script>VALUE</script>                               | </SCRIPT >    | <script></SCRIP\\u0054 ></script>
            <script>VALUE</script>                               | <!--<script>  | <script><!--<scrip\\u0074></script>
            <script>VALUE</script>                               | a<script.size | <script>a<script.size</script>
            <script>&lt;/scVALUE</script>                        | ript>         | <script></scrip\\u0074></script>
            <script><xsl:comment>VALUE</xsl:comment></script>    | </script>     | <script><!--</scrip\\u0074>--></script>
            <script><a title='{$p}'/></script>                   | </script>     | <script><a title="</scrip\\u0074>"></a></script>
            <style>VALUE</style>                                 | </style>      | <style></styl\\65 ></style>
            <script/><p>VALUE</p>                                | </script>     | <script></script><p>&lt;/script&gt;</p>
            <script><xsl:value-of select='$p' disable-output-escaping='yes'/></script> | </script> | <script></script></script>
            """)
    void textCannotEndItsElement(String content, String value, String expected) {
        for (String attributes : OUTPUT_ATTRIBUTES) {
            String stylesheet = MemorySite.createStylesheet(
                    "3.0", """
                    <xsl:output indent='no' %s/><xsl:param name='p'/>
                    <xsl:template match='/'><html>%s</html></xsl:template>
                    """.formatted(attributes, content.replace("VALUE", "<xsl:value-of select='$p'/>")));
            MemorySite site = new MemorySite().withFile("data/a.xml", "<a/>").withFile("data/a.xsl", stylesheet);
            assertThat(site.render("data/a.xml", "data/a.xsl", Map.of("p", value)))
                    .as(attributes)
                    .endsWith("<html>" + expected + "</html>");
        }
    }
}
