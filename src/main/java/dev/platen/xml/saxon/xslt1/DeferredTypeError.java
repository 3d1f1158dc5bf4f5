package dev.platen.xml.saxon.xslt1;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.parser.ContextItemStaticInfo;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.parser.ExpressionVisitor;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.XPathException;

/**
 * Wraps an expression until it is type-checked. XPath 1.0 has no static types, so a type error is deferred to run time.
 */
final class DeferredTypeError extends UnaryExpression {

    DeferredTypeError(Expression expression) {
        super(expression);
    }

    @Override
    public Expression typeCheck(ExpressionVisitor visitor, ContextItemStaticInfo focus) {
        try {
            return getBaseExpression().typeCheck(visitor, focus);
        } catch (XPathException e) {
            Expression failure = DeferredErrorExpressions.of(String.valueOf(e.getMessage()));
            ExpressionTool.copyLocationInfo(this, failure);
            return failure;
        }
    }

    @Override
    protected OperandRole getOperandRole() {
        return OperandRole.SAME_FOCUS_ACTION;
    }

    @Override
    public int getImplementationMethod() {
        return ITERATE_METHOD;
    }

    @Override
    public SequenceIterator iterate(XPathContext context) throws XPathException {
        return getBaseExpression().iterate(context);
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        return new DeferredTypeError(getBaseExpression().copy(rebindings));
    }
}
