package dev.platen.testrunner;

import dev.platen.xml.saxon.TreeWriter;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.XmlSyntax;
import net.sf.saxon.s9api.XdmNode;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;

/** Builds the tree that a browser's parser builds from HTML, without namespaces and comments. */
record HtmlTreeBuilder(TreeWriter tree) implements NodeVisitor {

    static XdmNode parseHtml(String html, XmlEngine engine) {
        TreeWriter tree = engine.createTreeWriter();
        Jsoup.parse(html).expectFirst("html").traverse(new HtmlTreeBuilder(tree));
        return tree.finish();
    }

    @Override
    public void head(Node node, int depth) {
        if (node instanceof Element element) {
            tree.startElement(toXmlName(element.tagName()));
            for (Attribute attribute : element.attributes()) {
                if (!attribute.getKey().equals("xmlns")) {
                    tree.addAttribute(toXmlName(attribute.getKey()), attribute.getValue());
                }
            }
        } else if (node instanceof TextNode text) {
            tree.addText(text.getWholeText());
        } else if (node instanceof DataNode data) {
            tree.addText(data.getWholeData());
        }
    }

    @Override
    public void tail(Node node, int depth) {
        if (node instanceof Element) {
            tree.endElement();
        }
    }

    /** HTML allows names that XML does not, such as {@code x-on:click}. */
    private static String toXmlName(String name) {
        return XmlSyntax.isNcName(name) ? name : name.replaceAll("^[^A-Za-z_]|[^\\w.-]", "_");
    }
}
