package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.output.StandardSerializer;
import java.util.Properties;
import java.util.Set;
import javax.xml.transform.OutputKeys;
import net.sf.saxon.lib.SaxonOutputKeys;

/** Adjusts the {@code xsl:output} properties so that a page displays as it did with libxslt and browsers. */
final class Xslt1OutputProperties {

    private static final Set<String> HTML_VERSIONS = Set.of("4.0", "4.01", "5", "5.0");

    private Xslt1OutputProperties() {}

    static void adjustProperties(Properties output, boolean version1, boolean isPublic) {
        String method = output.getProperty(OutputKeys.METHOD, "");
        if (!version1) {
            // Many feed stylesheets declare XSLT 2.0 or 3.0 and request HTML version "1.0".
            if (method.equals("html") && !HTML_VERSIONS.contains(output.getProperty(OutputKeys.VERSION, "5"))) {
                output.remove(OutputKeys.VERSION);
            }
            // A browser adds no doctype, and an added one would switch off quirks mode.
            if (isPublic
                    && output.getProperty(OutputKeys.VERSION) == null
                    && output.getProperty(SaxonOutputKeys.HTML_VERSION) == null) {
                output.setProperty(StandardSerializer.OMIT_DEFAULT_DOCTYPE, "yes");
            }
            return;
        }
        // Without a version Saxon writes HTML5, which rejects no character and never self-closes a script element.
        if (!method.equals("xml") || !"1.1".equals(output.getProperty(OutputKeys.VERSION))) {
            output.remove(OutputKeys.VERSION);
        }
        // Saxon indents between inline elements, which adds visible whitespace.
        output.setProperty(OutputKeys.INDENT, "no");
        if ("yes".equals(output.getProperty(OutputKeys.OMIT_XML_DECLARATION))) {
            output.remove(OutputKeys.STANDALONE);
        }
        // With a doctype, Saxon would reject text or a second element beside the root.
        output.setProperty(SaxonOutputKeys.UNFAILING, "yes");
        if (method.equals("xml")
                && output.getProperty(OutputKeys.MEDIA_TYPE, "").startsWith("text/html")) {
            output.setProperty(OutputKeys.METHOD, "xhtml");
            output.setProperty(SaxonOutputKeys.HTML_VERSION, "5");
            output.setProperty(SaxonOutputKeys.INCLUDE_CONTENT_TYPE, "no");
        }
    }
}
