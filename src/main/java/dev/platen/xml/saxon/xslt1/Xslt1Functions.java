package dev.platen.xml.saxon.xslt1;

import static java.util.Objects.requireNonNullElse;

import dev.platen.xml.saxon.exslt.DynamicScope;
import dev.platen.xml.saxon.exslt.ExsltFunctionLibrary;
import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.NamedFunctionLibrary;
import dev.platen.xml.saxon.xpath1.XPath1TypeChecker;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.sf.saxon.expr.ContextItemExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.StringLiteral;
import net.sf.saxon.functions.Current;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NameChecker;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.style.XSLKey;
import net.sf.saxon.style.XSLNumber;
import net.sf.saxon.style.XSLTemplate;
import net.sf.saxon.trans.SymbolicName;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The library that is searched first in XSLT 1.0 code: user functions, EXSLT, and the standard functions whose
 * behaviour changed in later versions.
 */
final class Xslt1Functions implements NamedFunctionLibrary {

    private static final FunctionDefinition SUM = FunctionDefinition.ofNumber("sum", 1, 1, arguments -> {
        double sum = 0;
        SequenceIterator items = arguments.getItems(0);
        for (Item item = items.next(); item != null; item = items.next()) {
            sum += arguments.toNumber(item);
        }
        return sum;
    });

    private static final FunctionDefinition ENTITY_URI =
            FunctionDefinition.ofText("unparsed-entity-uri", 1, 1, Xslt1Functions::getUnparsedEntityUri);

    private final ExsltFunctionLibrary exslt;

    Xslt1Functions(ExsltFunctionLibrary exslt) {
        this.exslt = exslt;
    }

    /** Always false: another library also declares each of these functions. */
    @Override
    public boolean isAvailable(SymbolicName.F name, Schema schema, int languageLevel) {
        return false;
    }

    @Override
    public @Nullable Expression bind(
            SymbolicName.F name,
            Expression[] arguments,
            Map<StructuredQName, Integer> keywords,
            StaticContext scope,
            List<String> reasons)
            throws XPathException {
        StructuredQName function = name.getComponentName();
        if (!function.hasURI(NamespaceUri.FN)) {
            Expression userFunctionCall = ExsltUserFunctions.createCall(function, arguments, scope);
            return userFunctionCall != null || !scope.isInBackwardsCompatibleMode()
                    ? userFunctionCall
                    : exslt.bind(name, arguments, keywords, scope, reasons);
        }
        if (function.equals(Current.FN_CURRENT) && arguments.length == 0) {
            return scope instanceof DynamicScope dynamic
                    ? dynamic.createCurrentExpression()
                    : ExsltUserFunctions.bindCurrent(scope);
        }
        if (!scope.isInBackwardsCompatibleMode()) {
            return null;
        }
        // Type inference needs the retained static context, which the parser sets only after parsing.
        Stream.of(arguments)
                .forEach(argument -> argument.setRetainedStaticContextThoroughly(scope.makeRetainedStaticContext()));
        if (function.getLocalPart().equals("key") && namesUndeclaredKey(arguments, scope)) {
            return Literal.makeEmptySequence();
        }
        Expression[] converted = convertArguments(function.getLocalPart(), arguments);
        return converted == null
                ? findReplacement(function.getLocalPart(), arguments, scope)
                : scope.getConfiguration().getXSLTFunctionSet(30).bind(name, converted, keywords, scope, reasons);
    }

    private static boolean namesUndeclaredKey(Expression[] arguments, StaticContext scope) {
        // A pattern may start with key(), but not with an empty value.
        StyleElement element = ExpressionContext.getXsltElement(scope);
        return !(element instanceof XSLTemplate || element instanceof XSLKey || element instanceof XSLNumber)
                && arguments.length == 2
                && arguments[0] instanceof StringLiteral name
                && NameChecker.isValidNCName(name.stringify())
                && scope.getKeyManager().getKeyDefinitionSet(NamespaceUri.NULL.qName(name.stringify())) == null;
    }

    /** Converts the arguments of functions that accept any type and would format a number by later rules. Else null. */
    private static Expression @Nullable [] convertArguments(String function, Expression[] arguments) {
        UnaryOperator<Expression> conversion = switch (function) {
            case "concat" -> XPath1TypeChecker::toTextIfNumber;
            case "key", "id", "document" -> XPath1TypeChecker::toNodesOrText;
            default -> null;
        };
        return conversion == null ? null : Stream.of(arguments).map(conversion).toArray(Expression[]::new);
    }

    private static @Nullable Expression findReplacement(String function, Expression[] arguments, StaticContext scope) {
        return switch (function + "#" + arguments.length) {
            case "string#1" -> XPath1TypeChecker.toText(arguments[0]);
            case "number#0" -> XPath1TypeChecker.toNumber(new ContextItemExpression());
            case "number#1" -> XPath1TypeChecker.toNumber(arguments[0]);
            case "sum#1" -> SUM.createCall(arguments);
            case "format-number#2", "format-number#3" -> new FormatNumberFunction(scope).createCall(arguments);
            case "unparsed-entity-uri#1" -> ENTITY_URI.createFocusDependentCall(List.of(arguments));
            case "function-available#1", "element-available#1", "system-property#1" ->
                new ProcessorInfoFunctions(scope).createCall(function, arguments[0]);
            default -> null;
        };
    }

    /** Returns a URI relative to the document if possible, because a browser cannot resolve a site URI. */
    private static String getUnparsedEntityUri(FunctionArguments arguments) throws XPathException {
        if (!(arguments.getContext().getContextItem() instanceof NodeInfo node)) {
            return "";
        }
        String[] identifiers = node.getTreeInfo().getUnparsedEntity(arguments.getString(0));
        if (identifiers == null) {
            return "";
        }
        String document = requireNonNullElse(node.getRoot().getSystemId(), "");
        String directory = document.substring(0, document.lastIndexOf('/') + 1);
        String scheme = document.substring(0, document.indexOf(':') + 1);
        return Stream.of(directory, scheme)
                .filter(identifiers[0]::startsWith)
                .findFirst()
                .map(prefix -> identifiers[0].substring(prefix.length()))
                .orElse(identifiers[0]);
    }
}
