package dev.platen.xml.saxon.optimizer;

import java.util.List;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.IdentityComparison;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.functions.GenerateId_1;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/** {@code generate-id()}, with the ids of the {@link StableDocumentOrder}. */
final class StableGenerateIdFunction extends GenerateId_1 {

    /** Replaces a comparison of two generated IDs with a node identity test. */
    static Expression optimizeComparison(Expression expression) {
        if (!isIdentityTest(expression)) {
            return expression;
        }
        List<Expression> operands = EqualityExpressionMatcher.getOperands(expression);
        IdentityComparison identity = new IdentityComparison(
                ((SystemFunctionCall) operands.get(0)).getArg(0),
                OperatorSymbol.IS,
                ((SystemFunctionCall) operands.get(1)).getArg(0));
        identity.setGenerateIdEmulation(true);
        ExpressionTool.copyLocationInfo(expression, identity);
        return identity;
    }

    /** Whether {@code expression} is {@code generate-id(a) = generate-id(b)}, which is independent of the IDs' text. */
    static boolean isIdentityTest(Expression expression) {
        List<Expression> operands = EqualityExpressionMatcher.getOperands(expression);
        return !operands.isEmpty()
                && operands.stream().allMatch(operand -> operand.isCallOn(StableGenerateIdFunction.class));
    }

    @Override
    public AtomicValue evaluate(@Nullable Item node, XPathContext context) throws XPathException {
        if (node == null) {
            return StringValue.EMPTY_STRING;
        }
        return context.getController() instanceof DependencyTrackingXsltController controller
                ? StringValue.bmp(controller.getDocumentOrder().generateId((NodeInfo) node))
                : super.evaluate(node, context);
    }

    /** Returns null, so that each call uses {@link #evaluate}. */
    @Override
    public @Nullable Elaborator getElaborator() {
        return null;
    }
}
