package dev.platen.xml.saxon.xpath1;

import java.util.Set;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.FilterExpression;
import net.sf.saxon.expr.ForExpression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.QuantifiedExpression;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.expr.elab.PullElaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.instruct.ForEach;
import net.sf.saxon.expr.instruct.ForEachGroup;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.expr.instruct.IterateInstr;
import net.sf.saxon.expr.parser.ContextItemStaticInfo;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.parser.ExpressionVisitor;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.expr.sort.SortExpression;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trace.TraceableComponent;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.UType;
import net.sf.saxon.value.Cardinality;
import org.jspecify.annotations.Nullable;

/**
 * Implements cooperative cancellation, because Saxon ignores interrupts. A checkpoint wraps the body of each template,
 * function, loop and nested filter, and preserves tail calls and lazy evaluation. A second kind checks before each item
 * of a sequence that Saxon buffers, if that sequence can be a lazy range of any length.
 *
 * <p>A checkpoint also adds its context to an error that has none, which identifies the innermost call and input node.
 */
public final class CancellationCheckpoint extends UnaryExpression implements ContextFreeWrapper {

    /** These retain the items of their first argument. */
    private static final Set<String> BUFFERING_FUNCTIONS = Set.of("sort", "distinct-values", "string-join");

    private final boolean checksEachItem;

    private CancellationCheckpoint(Expression body, boolean checksEachItem) {
        super(body);
        this.checksEachItem = checksEachItem;
        ExpressionTool.copyLocationInfo(body, this);
        setRetainedStaticContextLocally(body.getLocalRetainedStaticContext());
    }

    public static void insertInto(TraceableComponent component) {
        Expression body = component.getBody();
        if (body == null || body instanceof Literal) {
            return;
        }
        insertIntoLoops(body);
        if (!(component instanceof GlobalVariable)) {
            component.setBody(new CancellationCheckpoint(body, false));
        }
    }

    public static void insertIntoLoops(Expression expression) {
        insertIntoLoops(expression, false);
    }

    /** Filters that nest multiply their work, so each inner one has a checkpoint. */
    private static void insertIntoLoops(Expression expression, boolean inPredicate) {
        boolean isLoop = expression instanceof ForEach
                || expression instanceof IterateInstr
                || expression instanceof ForExpression
                || expression instanceof QuantifiedExpression;
        for (Operand operand : expression.operands()) {
            Expression child = operand.getChildExpression();
            boolean repeats = operand.isEvaluatedRepeatedly();
            boolean childInPredicate = inPredicate || (repeats && expression instanceof FilterExpression);
            insertIntoLoops(child, childInPredicate);
            if (((isLoop && repeats) || (childInPredicate && child instanceof FilterExpression))
                    && !operand.getOperandRole().isConstrainedClass()) {
                operand.setChildExpression(new CancellationCheckpoint(child, false));
            } else if (isBufferedInput(expression, child) && canDeriveFromRange(child)) {
                operand.setChildExpression(new CancellationCheckpoint(child, true));
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Expression.equals compares structure.
    private static boolean isBufferedInput(Expression parent, Expression child) {
        return (parent instanceof SystemFunctionCall call
                        && BUFFERING_FUNCTIONS.contains(call.getFunctionName().getLocalPart())
                        && call.getArg(0) == child)
                || (parent instanceof SortExpression sort && sort.getBaseExpression() == child)
                || (parent instanceof ForEachGroup grouping && grouping.getSelectExpression() == child);
    }

    private static boolean canDeriveFromRange(Expression input) {
        return Cardinality.allowsMany(input.getCardinality())
                && input.getItemType().getUType().overlaps(UType.NUMERIC);
    }

    private SequenceIterator addItemChecks(SequenceIterator items, XPathContext context) {
        if (!checksEachItem) {
            return items;
        }
        return new SequenceIterator() {
            @Override
            public @Nullable Item next() {
                try {
                    throwIfCancelled(context);
                } catch (XPathException e) {
                    throw new UncheckedXPathException(e);
                }
                return items.next();
            }

            @Override
            public void close() {
                items.close();
            }
        };
    }

    private void throwIfCancelled(XPathContext context) throws XPathException {
        if (context.getController() instanceof TransformationState state && state.isCancelled()) {
            throw FunctionCallExpression.locateError(
                    new XPathException("the render was stopped here, at its time limit").withXPathContext(context),
                    this);
        }
    }

    /** The superclass would replace this with the items of a constant range, at compile time and without checks. */
    @Override
    public Expression typeCheck(ExpressionVisitor visitor, ContextItemStaticInfo contextInfo) throws XPathException {
        if (!checksEachItem) {
            return super.typeCheck(visitor, contextInfo);
        }
        getOperand().typeCheck(visitor, contextInfo);
        return this;
    }

    /** Prevents constant folding, like {@link #typeCheck}. */
    @Override
    public Expression optimize(ExpressionVisitor visitor, ContextItemStaticInfo contextInfo) throws XPathException {
        if (!checksEachItem) {
            return super.optimize(visitor, contextInfo);
        }
        getOperand().optimize(visitor, contextInfo);
        return this;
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
    public int markTailFunctionCalls(StructuredQName name, int arity) {
        return getBaseExpression().markTailFunctionCalls(name, arity);
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        return new CancellationCheckpoint(getBaseExpression().copy(rebindings), checksEachItem);
    }

    @Override
    public String getExpressionName() {
        return "checkpoint";
    }

    @Override
    public SequenceIterator iterate(XPathContext context) throws XPathException {
        throwIfCancelled(context);
        return addItemChecks(getBaseExpression().iterate(context), context);
    }

    @Override
    public @Nullable Item evaluateItem(XPathContext context) throws XPathException {
        throwIfCancelled(context);
        return getBaseExpression().evaluateItem(context);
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
                return context -> {
                    throwIfCancelled(context);
                    try {
                        return addItemChecks(body.iterate(context), context);
                    } catch (XPathException e) {
                        throw e.maybeWithContext(context);
                    } catch (UncheckedXPathException e) {
                        e.getXPathException().maybeSetContext(context);
                        throw e;
                    }
                };
            }

            @Override
            public PushEvaluator elaborateForPush() {
                PushEvaluator body = getBaseExpression().makeElaborator().elaborateForPush();
                return (output, context) -> {
                    throwIfCancelled(context);
                    try {
                        return body.processLeavingTail(output, context);
                    } catch (XPathException e) {
                        throw e.maybeWithContext(context);
                    } catch (UncheckedXPathException e) {
                        e.getXPathException().maybeSetContext(context);
                        throw e;
                    }
                };
            }

            @Override
            public ItemEvaluator elaborateForItem() {
                ItemEvaluator body = getBaseExpression().makeElaborator().elaborateForItem();
                return context -> {
                    throwIfCancelled(context);
                    try {
                        return body.eval(context);
                    } catch (XPathException e) {
                        throw e.maybeWithContext(context);
                    } catch (UncheckedXPathException e) {
                        e.getXPathException().maybeSetContext(context);
                        throw e;
                    }
                };
            }
        };
    }
}
