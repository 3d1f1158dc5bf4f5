package dev.platen.xml.saxon.optimizer;

import static java.util.Objects.requireNonNull;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.ScalarEvaluator;
import net.sf.saxon.expr.ContextItemExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.LetExpression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.LocalVariableReference;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.elab.SequenceEvaluator;
import net.sf.saxon.functions.StringLength_1;
import net.sf.saxon.functions.Substring;
import net.sf.saxon.om.GroundedValue;
import org.jspecify.annotations.Nullable;

/**
 * Selects the variables and arguments that cost less to evaluate than to defer. For each value that Saxon may defer, it
 * also increments a counter that all threads share.
 */
final class EagerEvaluation {

    private EagerEvaluation() {}

    /**
     * Call this after replacing an operand of {@code variable}. Saxon then forgets its references, and would evaluate it
     * eagerly, even if it is expensive or fails and is never read.
     */
    static void restoreLaziness(LetExpression variable) {
        if (variable.getNominalReferenceCount() == 0) {
            variable.rebuildReferenceList(false);
        }
    }

    static void applyTo(LetExpression variable) {
        restoreLaziness(variable);
        if (!variable.isNeedsLazyEvaluation() && !variable.isIndexedVariable() && isEager(variable.getSequence())) {
            variable.setNeedsEagerEvaluation(true);
        }
    }

    /**
     * Only XSLT 1.0 qualifies, where libxslt evaluates every local variable. Later stylesheets rely on Saxon to raise no
     * error for an unused value, such as a cast that is guarded where it is read.
     */
    private static boolean isEager(Expression value) {
        return value.getCardinality() == StaticProperty.EXACTLY_ONE
                && isCheap(value)
                && value.getRetainedStaticContext().isBackwardsCompatibility();
    }

    /** Returns null if {@code value} should be left to Saxon. */
    static @Nullable SequenceEvaluator findEvaluator(Expression value) {
        if (value instanceof Literal constant) {
            GroundedValue constantValue = constant.getGroundedValue();
            return context -> constantValue;
        }
        if (!isEager(value)) {
            return null;
        }
        ScalarEvaluator item = ScalarEvaluator.of(value);
        return context -> requireNonNull(item.eval(context));
    }

    /** Whether {@code expression} only computes numbers and strings from local variables and the context item. */
    private static boolean isCheap(Expression expression) {
        if (expression instanceof Literal
                || expression instanceof LocalVariableReference
                || expression instanceof ContextItemExpression) {
            return true;
        }
        Expression operation;
        if (expression instanceof UnboxedArithmetic
                || expression instanceof SubstringSearch
                || expression instanceof ShortConcat) {
            operation = ((OptimizedExpression) expression).getBaseExpression();
        } else if (FunctionDefinition.isOperatorCall(expression)
                || expression.isCallOn(Substring.class)
                || expression.isCallOn(StringLength_1.class)) {
            operation = expression;
        } else {
            return false;
        }
        for (Operand operand : operation.operands()) {
            if (!isCheap(operand.getChildExpression())) {
                return false;
            }
        }
        return true;
    }
}
