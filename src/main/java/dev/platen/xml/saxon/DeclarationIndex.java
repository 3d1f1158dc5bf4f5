package dev.platen.xml.saxon;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.lib.NamespaceConstant;
import net.sf.saxon.s9api.Location;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * The top-level declarations of a stylesheet's modules as the author wrote them, by position. The compiled stylesheet
 * retains neither the text of a pattern nor the declaration of an expression. Immutable once the modules are parsed.
 */
public final class DeclarationIndex {

    private static final Set<String> ROOT_NAMES = Set.of("stylesheet", "transform", "package");

    /** {@code line} and {@code column} are those of the start tag; {@code name} is such as {@code function f:sum()}. */
    record Declaration(String name, int line, int column) {}

    private final Map<String, List<Declaration>> declarationsByUri = new HashMap<>();

    /** Returns a parser that adds the declarations of the module that {@code parser} reads. */
    XMLReader wrapParser(XMLReader parser) {
        return new IndexingFilter(parser);
    }

    /** Returns the last declaration that starts at or before {@code location}, whose column may be unknown. */
    @Nullable
    Declaration findEnclosing(Location location) {
        int line = location.getLineNumber();
        int column = location.getColumnNumber() > 0 ? location.getColumnNumber() : Integer.MAX_VALUE;
        Declaration enclosing = null;
        for (Declaration declaration : declarationsByUri.getOrDefault(location.getSystemId(), List.of())) {
            if (declaration.line() < line || (declaration.line() == line && declaration.column() <= column)) {
                enclosing = declaration;
            }
        }
        return enclosing;
    }

    private static String describeDeclaration(String kind, Attributes attributes) {
        if (kind.equals("function")) {
            return "function " + attributes.getValue("name") + "()";
        }
        if (kind.equals("variable") || kind.equals("param")) {
            return kind + " $" + attributes.getValue("name");
        }
        StringBuilder description = new StringBuilder(kind);
        for (String name : List.of("name", "match", "mode")) {
            String value = attributes.getValue(name);
            if (value != null) {
                description.append(' ').append(name).append("=\"").append(value).append('"');
            }
        }
        return description.toString();
    }

    private final class IndexingFilter extends XMLFilterImpl {

        private Locator locator = new LocatorImpl();
        private boolean hasStylesheetRoot;
        private int depth;

        IndexingFilter(XMLReader parser) {
            super(parser);
        }

        @Override
        public void setDocumentLocator(Locator documentLocator) {
            locator = documentLocator;
            super.setDocumentLocator(documentLocator);
        }

        @Override
        public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
            boolean isXslt = uri.equals(NamespaceConstant.XSLT);
            if (++depth == 1) {
                hasStylesheetRoot = isXslt && ROOT_NAMES.contains(localName);
            } else if (depth == 2 && hasStylesheetRoot && isXslt) {
                declarationsByUri
                        .computeIfAbsent(locator.getSystemId(), unused -> new ArrayList<>())
                        .add(new Declaration(
                                describeDeclaration(localName, attributes),
                                locator.getLineNumber(),
                                locator.getColumnNumber()));
            }
            super.startElement(uri, localName, name, attributes);
        }

        @Override
        public void endElement(String uri, String localName, String name) throws SAXException {
            depth--;
            super.endElement(uri, localName, name);
        }
    }
}
