package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.trans.SymbolicName;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** The functions that query the processor. They return libxslt's values, so a stylesheet takes the same branches. */
final class ProcessorInfoFunctions {

    private static final int MAX_ARITY = 10;

    private static final Map<String, String> PROPERTIES =
            Map.of("version", "1.0", "vendor", "libxslt", "vendor-url", "http://xmlsoft.org/XSLT/");

    /** The namespaces in which Chromium has {@code node-set()}, its only extension function. */
    private static final Set<String> BROWSER_NODE_SET_NAMESPACES = Set.of(
            "http://exslt.org/common",
            "http://icl.com/saxon",
            "http://www.jclark.com/xt",
            "http://xmlsoft.org/XSLT/namespace");

    /** The elements that libxslt reports as available although they are not instructions. */
    private static final Set<String> BROWSER_ELEMENTS =
            Set.of("decimal-format", "otherwise", "param", "sort", "when", "with-param");

    private record Availability(StructuredQName function, boolean isAvailable) {}

    private final boolean isForBrowser;
    private final StaticContext scope;
    private volatile @Nullable Availability lastAvailability;

    ProcessorInfoFunctions(StaticContext scope) {
        this.scope = scope;
        StyleElement element = ExpressionContext.getXsltElement(scope);
        this.isForBrowser = element != null && Xslt1Compilation.of(element).isForBrowser();
    }

    Expression createCall(String function, Expression name) {
        FunctionDefinition definition = switch (function) {
            case "function-available" ->
                FunctionDefinition.ofBoolean(
                        function, 1, 1, arguments -> isFunctionAvailable(resolveName(arguments, false)));
            case "element-available" ->
                FunctionDefinition.ofBoolean(
                        function, 1, 1, arguments -> hasElement(resolveName(arguments, true), arguments.getContext()));
            default ->
                FunctionDefinition.ofText(function, 1, 1, arguments -> getProperty(resolveName(arguments, false)));
        };
        return definition.createCall(name);
    }

    /** Returns null if the prefix is not declared. */
    private @Nullable StructuredQName resolveName(FunctionArguments arguments, boolean useDefault)
            throws XPathException {
        String name = arguments.getString(0).strip();
        int colon = name.indexOf(':');
        NamespaceUri namespace =
                scope.getNamespaceResolver().getURIForPrefix(colon < 0 ? "" : name.substring(0, colon), useDefault);
        return namespace == null ? null : namespace.qName(name.substring(colon + 1));
    }

    /** Remembers the last answer, since the name is nearly always a literal and the libraries are slow to search. */
    private boolean isFunctionAvailable(@Nullable StructuredQName name) {
        if (name == null) {
            return false;
        }
        Availability last = lastAvailability;
        if (last == null || !last.function.equals(name)) {
            last = new Availability(name, hasFunction(name));
            lastAvailability = last;
        }
        return last.isAvailable;
    }

    private boolean hasFunction(StructuredQName name) {
        if (name.hasURI(NamespaceUri.NULL)) {
            return Xslt1Names.FUNCTIONS.contains(name.getLocalPart());
        }
        if (isForBrowser) {
            return name.getLocalPart().equals("node-set") && BROWSER_NODE_SET_NAMESPACES.contains(name.getURI());
        }
        return ExsltUserFunctions.findTemplate(name, scope) != null
                || IntStream.range(0, MAX_ARITY)
                        .anyMatch(arity -> scope.getFunctionLibrary()
                                .isAvailable(
                                        new SymbolicName.F(name, arity),
                                        scope.getImportedSchema(),
                                        scope.getXPathVersion()));
    }

    private boolean hasElement(@Nullable StructuredQName name, XPathContext context) {
        if (name == null) {
            return false;
        }
        if (!isForBrowser && ExsltDocumentElement.hasName(name)) {
            return ResultDocumentSupport.isAvailable(context.getController());
        }
        return name.hasURI(NamespaceUri.XSLT)
                ? Xslt1Names.INSTRUCTIONS.contains(name.getLocalPart())
                        || (isForBrowser && BROWSER_ELEMENTS.contains(name.getLocalPart()))
                : !isForBrowser
                        && name.getURI().equals(ExsltUserFunctions.NAMESPACE)
                        && name.getLocalPart().equals("result");
    }

    private static String getProperty(@Nullable StructuredQName name) {
        return name != null && name.hasURI(NamespaceUri.XSLT) ? PROPERTIES.getOrDefault(name.getLocalPart(), "") : "";
    }
}
