package dev.platen.xml.saxon.xslt1;

import java.util.List;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.pattern.PatternParser;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;

/** Parses an XSLT 1.0 pattern, with the rules of {@link Xslt1ExpressionParser} for its predicates. */
final class Xslt1PatternParser extends PatternParser implements XPath1OperatorParser.Parser {

    Xslt1PatternParser(StaticContext scope) {
        super(scope);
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
