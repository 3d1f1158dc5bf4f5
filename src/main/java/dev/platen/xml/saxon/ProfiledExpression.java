package dev.platen.xml.saxon;

import dev.platen.xml.saxon.xpath1.ContextFreeWrapper;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.expr.elab.PullElaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** Times the body of one component. It preserves tail calls and lazy evaluation, so the result is unchanged. */
final class ProfiledExpression extends UnaryExpression implements ContextFreeWrapper {

    private interface Evaluation<T extends @Nullable Object> {
        T evaluate() throws XPathException;
    }

    private final Profiler.Timer timer;

    ProfiledExpression(Expression body, Profiler.Timer timer) {
        super(body);
        this.timer = timer;
        setRetainedStaticContextLocally(body.getLocalRetainedStaticContext());
    }

    private <T extends @Nullable Object> T timeCall(Evaluation<T> evaluation) throws XPathException {
        timer.countCall();
        Profiler.Timer caller = timer.enter();
        try {
            return evaluation.evaluate();
        } finally {
            timer.exit(caller);
        }
    }

    /** A lazy sequence does its work when it is read, after the call has returned. */
    private SequenceIterator timeItems(SequenceIterator items) {
        return new SequenceIterator() {
            @Override
            public @Nullable Item next() {
                Profiler.Timer caller = timer.enter();
                try {
                    return items.next();
                } finally {
                    timer.exit(caller);
                }
            }

            @Override
            public void close() {
                items.close();
            }
        };
    }

    @Override
    protected OperandRole getOperandRole() {
        return OperandRole.SAME_FOCUS_ACTION;
    }

    @Override
    public int getImplementationMethod() {
        return getBaseExpression().getImplementationMethod();
    }

    @Override
    public boolean isInstruction() {
        return getBaseExpression().isInstruction();
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        return new ProfiledExpression(getBaseExpression().copy(rebindings), timer);
    }

    @Override
    public SequenceIterator iterate(XPathContext context) throws XPathException {
        return makeElaborator().elaborateForPull().iterate(context);
    }

    @Override
    public @Nullable Item evaluateItem(XPathContext context) throws XPathException {
        return makeElaborator().elaborateForItem().eval(context);
    }

    @Override
    public void process(Outputter output, XPathContext context) throws XPathException {
        dispatchTailCall(makeElaborator().elaborateForPush().processLeavingTail(output, context));
    }

    @Override
    public Elaborator getElaborator() {
        return new PullElaborator() {
            @Override
            public PullEvaluator elaborateForPull() {
                PullEvaluator body = getBaseExpression().makeElaborator().elaborateForPull();
                return context -> timeItems(timeCall(() -> body.iterate(context)));
            }

            @Override
            public PushEvaluator elaborateForPush() {
                PushEvaluator body = getBaseExpression().makeElaborator().elaborateForPush();
                return (output, context) -> timeCall(() -> body.processLeavingTail(output, context));
            }

            @Override
            public ItemEvaluator elaborateForItem() {
                ItemEvaluator body = getBaseExpression().makeElaborator().elaborateForItem();
                return context -> timeCall(() -> body.eval(context));
            }
        };
    }
}
