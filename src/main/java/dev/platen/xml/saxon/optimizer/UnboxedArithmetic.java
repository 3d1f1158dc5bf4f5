package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.ScalarEvaluator;
import dev.platen.xml.saxon.xpath1.XPath1TypeChecker;
import java.util.Set;
import net.sf.saxon.expr.ArithmeticExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.UType;

/** Arithmetic on two doubles, as all of XPath 1.0's is. Saxon allocates an object for each intermediate result. */
final class UnboxedArithmetic extends OptimizedExpression implements ScalarEvaluator.Provider {

    private static final Set<OperatorSymbol> OPERATORS = Set.of(
            OperatorSymbol.PLUS, OperatorSymbol.MINUS, OperatorSymbol.TIMES, OperatorSymbol.DIV, OperatorSymbol.MOD);

    private final ArithmeticExpression arithmetic;

    private UnboxedArithmetic(ArithmeticExpression arithmetic) {
        super(arithmetic);
        this.arithmetic = arithmetic;
    }

    static Expression optimize(ArithmeticExpression arithmetic) {
        return OPERATORS.contains(arithmetic.getOperator())
                        && XPath1TypeChecker.isSingleton(arithmetic.getLhsExpression(), UType.DOUBLE)
                        && XPath1TypeChecker.isSingleton(arithmetic.getRhsExpression(), UType.DOUBLE)
                ? new UnboxedArithmetic(arithmetic)
                : arithmetic;
    }

    @Override
    public Elaborator getElaborator() {
        return ScalarEvaluator.createElaborator(this);
    }

    @Override
    public ScalarEvaluator createScalarEvaluator() {
        ScalarEvaluator leftOperand = ScalarEvaluator.of(arithmetic.getLhsExpression());
        ScalarEvaluator rightOperand = ScalarEvaluator.of(arithmetic.getRhsExpression());
        OperatorSymbol operator = arithmetic.getOperator();
        return new ScalarEvaluator.OfNumber() {
            @Override
            public double getNumber(XPathContext context) throws XPathException {
                double left = leftOperand.getNumber(context);
                double right = rightOperand.getNumber(context);
                if (operator == OperatorSymbol.PLUS) {
                    return left + right;
                }
                if (operator == OperatorSymbol.MINUS) {
                    return left - right;
                }
                if (operator == OperatorSymbol.TIMES) {
                    return left * right;
                }
                return operator == OperatorSymbol.DIV ? left / right : left % right;
            }
        };
    }
}
