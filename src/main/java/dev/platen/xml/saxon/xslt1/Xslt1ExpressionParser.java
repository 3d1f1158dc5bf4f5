package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.XPath1TypeChecker;
import java.util.List;
import java.util.function.Predicate;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.parser.Tokenizer;
import net.sf.saxon.expr.parser.XPathParser;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.style.ExpressionContext;
import net.sf.saxon.style.StyleElement;
import net.sf.saxon.style.XSLCopyOf;
import net.sf.saxon.style.XSLForEach;
import net.sf.saxon.style.XSLKey;
import net.sf.saxon.style.XSLNumber;
import net.sf.saxon.style.XSLSort;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;

/** Parses an XSLT 1.0 expression, and converts its value to the type that the containing attribute requires. */
final class Xslt1ExpressionParser extends XPathParser implements XPath1OperatorParser.Parser {

    private static final String UNDECLARED_PREFIX = "XPST0081";

    private static final FunctionDefinition NOT_NEGATIVE =
            FunctionDefinition.ofNumber("number", 1, 1, arguments -> Math.max(arguments.getNumber(0), 0));

    /** Hides an atomic type of {@code select} from Saxon, which would reject the loop's body at compile time. */
    private static final FunctionDefinition OF_ANY_TYPE = FunctionDefinition.ofAny(
                    "for-each", 1, 1, arguments -> arguments.getValue(0))
            .withShortcut(select -> select.get(0).getItemType().isPlainType() ? null : select.get(0));

    Xslt1ExpressionParser(StaticContext scope) {
        super(scope);
    }

    @Override
    public Expression parse(String text, int start, Predicate<Tokenizer> isFinished, StaticContext scope)
            throws XPathException {
        boolean inValueTemplate = isFinished.equals(Tokenizer.CLOSING_CURLY);
        Expression parsed;
        try {
            parsed = super.parse(text, start, isFinished, scope);
        } catch (XPathException e) {
            if (inValueTemplate || !e.hasErrorCode(UNDECLARED_PREFIX)) {
                throw e;
            }
            parsed = DeferredErrorExpressions.ofStaticError(scope, String.valueOf(e.getMessage()));
        }
        if (!(scope instanceof ExpressionContext attribute)) {
            return parsed;
        }
        Expression checked = parsed instanceof Literal ? parsed : new DeferredTypeError(parsed);
        Expression converted = inValueTemplate
                ? XPath1TypeChecker.toTextIfNumber(checked)
                : convertValue(attribute.getStyleElement(), checked);
        converted.setRetainedStaticContextThoroughly(scope.makeRetainedStaticContext());
        return converted;
    }

    private static Expression convertValue(StyleElement element, Expression value) {
        if (element instanceof XSLCopyOf) {
            return XPath1TypeChecker.TO_NODES.createCall(value);
        }
        if (element instanceof XSLKey) {
            return XPath1TypeChecker.toNodesOrText(value);
        }
        if (element instanceof XSLForEach) {
            return OF_ANY_TYPE.createCall(value);
        }
        if (element instanceof XSLSort) {
            return "number".equals(element.getAttributeValue("data-type"))
                    ? XPath1TypeChecker.toNumber(value)
                    : XPath1TypeChecker.toText(value);
        }
        return element instanceof XSLNumber && element.getAttributeValue("value") != null
                ? NOT_NEGATIVE.createCall(value)
                : value;
    }

    @Override
    public Expression parseBinaryExpression(Expression left, int precedence) throws XPathException {
        return precedence > XPath1OperatorParser.COMPARISON
                ? parseOperators(left, precedence)
                : new XPath1OperatorParser(this, this).parseRemainder(left);
    }

    @Override
    public Expression parseOperators(Expression left, int precedence) throws XPathException {
        return super.parseBinaryExpression(left, precedence);
    }

    @Override
    public Expression parsePath() throws XPathException {
        return parseSimpleMappingExpression();
    }

    @Override
    public Expression resolveVariableReference(int offset, StructuredQName name) {
        try {
            return super.resolveVariableReference(offset, name);
        } catch (XPathException | UncheckedXPathException undeclared) {
            return DeferredErrorExpressions.ofStaticError(env, String.valueOf(undeclared.getMessage()));
        }
    }

    @Override
    public Expression reportMissingFunction(
            int offset, StructuredQName name, Expression[] arguments, List<String> reasons) {
        return DeferredErrorExpressions.ofCall(env, name, arguments.length);
    }
}
