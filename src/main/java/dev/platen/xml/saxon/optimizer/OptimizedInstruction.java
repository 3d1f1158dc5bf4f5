package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PushElaborator;
import net.sf.saxon.expr.elab.PushEvaluator;

/** Replaces an instruction. Where its value is needed, Saxon collects what it writes to an outputter. */
abstract class OptimizedInstruction extends OptimizedExpression {

    OptimizedInstruction(Expression original) {
        super(original);
    }

    abstract PushEvaluator createPushEvaluator();

    @Override
    public final int getImplementationMethod() {
        return getBaseExpression().getImplementationMethod();
    }

    @Override
    public final boolean isInstruction() {
        return true;
    }

    @Override
    public Elaborator getElaborator() {
        return new PushElaborator() {
            @Override
            public PushEvaluator elaborateForPush() {
                return createPushEvaluator();
            }
        };
    }
}
