package dev.platen.sources.loader;

import static java.util.Objects.requireNonNullElse;

import dev.platen.search.TextExtractor;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.sources.sql.ResultColumn;
import dev.platen.xml.saxon.XmlEngine;
import dev.platen.xml.saxon.XmlSyntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/** The compiled {@code <column>}s of {@code <files>} or {@code <search>}, by name. */
record ColumnSelectors(Map<String, XPathExecutable> selects) {

    static ColumnSelectors read(Map<String, DefinitionElement> columns, XmlEngine engine) {
        Map<String, XPathExecutable> selects = new LinkedHashMap<>();
        columns.forEach((name, column) -> {
            if (!XmlSyntax.isNcName(name)) {
                column.report("\"" + name + "\" cannot name an element; use letters, digits, - and _");
            }
            XPathExecutable select = compileXPath(column, "select", "()", engine);
            if (select != null) {
                selects.put(name, select);
            }
        });
        return new ColumnSelectors(selects);
    }

    /** Compiles {@code attribute} with the prefixes that are in scope. Reports an error and returns null if it fails. */
    static @Nullable XPathExecutable compileXPath(
            DefinitionElement element, String attribute, String defaultValue, XmlEngine engine) {
        XPathCompiler compiler = engine.getProcessor().newXPathCompiler();
        element.getNode().axisIterator(Axis.NAMESPACE).forEachRemaining(namespace -> {
            // The default namespace has no name, and does not apply to names in XPath.
            if (namespace.getNodeName() != null) {
                compiler.declareNamespace(namespace.getNodeName().getLocalName(), namespace.getStringValue());
            }
        });
        try {
            return compiler.compile(requireNonNullElse(element.getAttribute(attribute), defaultValue));
        } catch (SaxonApiException e) {
            element.report(attribute + " is not valid XPath: " + e.getMessage());
            return null;
        }
    }

    static XdmValue evaluateXPath(XPathExecutable expression, XdmNode document) throws SaxonApiException {
        XPathSelector selector = expression.load();
        selector.setContextItem(document);
        return selector.evaluate();
    }

    List<String> getNames() {
        return List.copyOf(selects.keySet());
    }

    List<ResultColumn> getColumns() {
        return RowsDocumentBuilder.createTextColumns(getNames());
    }

    /** Returns the value of each column; null where it selects nothing. */
    List<@Nullable String> selectValues(XdmNode document) throws SaxonApiException {
        return selectValues(document, columnIndex -> false);
    }

    /** As {@link #selectValues(XdmNode)}, but separates the words of each column for which {@code searched} is true. */
    List<@Nullable String> selectValues(XdmNode document, IntPredicate searched) throws SaxonApiException {
        List<@Nullable String> values = new ArrayList<>();
        for (XPathExecutable select : selects.values()) {
            XdmValue items = evaluateXPath(select, document);
            if (items.size() == 0) {
                values.add(null);
            } else if (searched.test(values.size())) {
                values.add(TextExtractor.extractText(items));
            } else {
                values.add(items.stream()
                        .map(item -> item.getStringValue().strip())
                        .collect(Collectors.joining(" ")));
            }
        }
        return values;
    }
}
