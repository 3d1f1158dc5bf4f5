package dev.platen.xml.saxon.optimizer;

import java.util.function.Supplier;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PullElaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.Cardinality;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the evaluation of a Saxon expression. The original remains in the tree as the operand, and supplies the type
 * and dependencies. Created after Saxon's optimization, so it is never rewritten.
 */
abstract class OptimizedExpression extends UnaryExpression {

    /** For callers that do not elaborate. A benign race: any thread's value is correct. */
    private volatile @Nullable PullEvaluator cachedEvaluator;

    OptimizedExpression(Expression original) {
        super(original);
        setRetainedStaticContextLocally(original.getLocalRetainedStaticContext());
    }

    static PullEvaluator createPullEvaluator(Expression expression) {
        return expression.makeElaborator().elaborateForPull();
    }

    /** The evaluator of a replacement that yields a sequence. */
    static Elaborator createPullElaborator(Supplier<PullEvaluator> evaluator) {
        return new PullElaborator() {
            @Override
            public PullEvaluator elaborateForPull() {
                return evaluator.get();
            }
        };
    }

    @Override
    public abstract Elaborator getElaborator();

    @Override
    protected final OperandRole getOperandRole() {
        return OperandRole.SAME_FOCUS_ACTION;
    }

    @Override
    public int getImplementationMethod() {
        return Cardinality.allowsMany(getCardinality()) ? ITERATE_METHOD : ITERATE_METHOD | EVALUATE_METHOD;
    }

    /** Saxon copies the keys of an {@code xsl:merge} at run time. A copy is short-lived, so it is not optimized. */
    @Override
    public final Expression copy(RebindingMap rebindings) {
        return getBaseExpression().copy(rebindings);
    }

    @Override
    public final SequenceIterator iterate(XPathContext context) throws XPathException {
        PullEvaluator evaluator = cachedEvaluator;
        if (evaluator == null) {
            evaluator = createPullEvaluator(this);
            cachedEvaluator = evaluator;
        }
        return evaluator.iterate(context);
    }

    @Override
    public final @Nullable Item evaluateItem(XPathContext context) throws XPathException {
        return iterate(context).next();
    }
}
