package dev.platen.xml.saxon.xslt1;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.lib.NamespaceConstant;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Finds the constructs in the modules of one stylesheet whose result can differ from Chromium's. */
final class BrowserDifferenceDetector {

    private static final Pattern NAMESPACE_WILDCARD = Pattern.compile("namespace\\s*::\\s*(?:\\*|node\\s*\\()");

    private final List<StylesheetNote> differences = new ArrayList<>();
    private final List<StylesheetNote> nodeSetCalls = new ArrayList<>();
    private boolean disablesOutputEscaping;

    /** Returns a reader that forwards the events of {@code parser} unchanged, and inspects them. */
    XMLReader wrapParser(XMLReader parser) {
        return new ModuleInspector(parser);
    }

    List<StylesheetNote> listDifferences() {
        return Stream.concat(differences.stream(), nodeSetCalls.stream().limit(disablesOutputEscaping ? 1 : 0))
                .toList();
    }

    private final class ModuleInspector extends XMLFilterImpl {

        private Locator locator = new LocatorImpl();

        ModuleInspector(XMLReader parser) {
            super(parser);
        }

        @Override
        public void setDocumentLocator(Locator documentLocator) {
            locator = documentLocator;
            super.setDocumentLocator(documentLocator);
        }

        @Override
        public void startElement(String uri, String local, String name, Attributes attributes) throws SAXException {
            boolean isXslt = uri.equals(NamespaceConstant.XSLT);
            disablesOutputEscaping |= isXslt && "yes".equals(attributes.getValue("disable-output-escaping"));
            for (int i = 0; i < attributes.getLength(); i++) {
                String attribute = attributes.getLocalName(i);
                if (isXslt && Xslt1Names.EXPRESSION_ATTRIBUTES.contains(attribute)) {
                    inspectExpression(attributes.getValue(i), !local.equals("copy-of") && !attribute.equals("test"));
                } else {
                    XPath1Scanner.listExpressions(attributes.getValue(i))
                            .forEach(expression -> inspectExpression(expression, true));
                }
            }
            super.startElement(uri, local, name, attributes);
        }

        private void inspectExpression(String expression, boolean dependsOnOrder) {
            if (dependsOnOrder && NAMESPACE_WILDCARD.matcher(expression).find()) {
                differences.add(createNote(
                        "the namespace axis is ordered by prefix, whereas Chromium orders it by declaration"));
            }
            for (String function : XPath1Scanner.scan(expression).functionNames()) {
                if (function.equals("unparsed-entity-uri")) {
                    differences.add(createNote(
                            "unparsed-entity-uri() returns a relative URL, whereas Chromium returns an absolute one"));
                } else if (function.endsWith(":node-set")) {
                    nodeSetCalls.add(
                            createNote("unlike in Chromium, text with disable-output-escaping in the argument of "
                                    + function + "() is three nodes, and is escaped unless all of them are copied"));
                }
            }
        }

        private StylesheetNote createNote(String message) {
            return new StylesheetNote(
                    new Loc(locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber()), message);
        }
    }
}
