package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.XPath1TypeChecker;
import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.expr.ComparisonExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.GeneralComparison;
import net.sf.saxon.expr.ValueComparison;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.lib.NamespaceConstant;
import net.sf.saxon.value.BooleanValue;

/** Recognizes {@code a = b}, in whichever form it was compiled. */
final class EqualityExpressionMatcher {

    private EqualityExpressionMatcher() {}

    /** Returns both operands if {@code expression} is an equality with the codepoint collation, else an empty list. */
    static List<Expression> getOperands(Expression expression) {
        boolean isEquality = expression instanceof ComparisonExpression comparison
                ? comparison.getSingletonOperator() == OperatorSymbol.FEQ
                        && (expression instanceof GeneralComparison
                                || (expression instanceof ValueComparison valueComparison
                                        && !BooleanValue.TRUE.equals(valueComparison.getResultWhenEmpty())))
                : XPath1TypeChecker.isEquality(expression);
        if (!isEquality
                || !NamespaceConstant.CODEPOINT_COLLATION_URI.equals(
                        expression.getRetainedStaticContext().getDefaultCollationName())) {
            return List.of();
        }
        List<Expression> operands = new ArrayList<>();
        expression.operands().forEach(operand -> operands.add(operand.getChildExpression()));
        return operands;
    }
}
