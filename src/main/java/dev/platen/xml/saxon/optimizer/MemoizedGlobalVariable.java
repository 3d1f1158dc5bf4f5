package dev.platen.xml.saxon.optimizer;

import java.lang.ref.SoftReference;
import java.util.List;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.instruct.GlobalParam;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.ma.arrays.ArrayItem;
import net.sf.saxon.ma.map.KeyValuePair;
import net.sf.saxon.ma.map.MapItem;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.StandardNames;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.ManualIterator;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.IntegerRange;
import net.sf.saxon.value.TextFragmentValue;
import org.jspecify.annotations.Nullable;

/**
 * Memoizes a global variable or parameter: its last value is reused by each transformation in which all inputs of that
 * value are unchanged. Threads may race to replace the value, which is safe because each is immutable and is validated
 * before use.
 */
final class MemoizedGlobalVariable extends GlobalVariable {

    private record NotSupplied(StructuredQName parameter) implements TrackedValue.Input {
        @Override
        public boolean isUnchangedIn(DependencyTrackingXsltController controller, XPathContext context) {
            return controller.getParameter(parameter) == null;
        }
    }

    /** Compared by identity, since nodes from two evaluations are not the same nodes. */
    private final class Value implements TrackedValue.Input {

        final TrackedValue<GroundedValue> tracked;

        Value(TrackedValue<GroundedValue> tracked) {
            this.tracked = tracked;
        }

        @Override
        public boolean isUnchangedIn(DependencyTrackingXsltController controller, XPathContext context)
                throws XPathException {
            return getValue(controller, context) == this;
        }
    }

    private final GlobalVariable declared;
    private final boolean isMemoizable;

    /** A soft reference, because the value may retain documents that are otherwise unreachable. */
    private volatile SoftReference<@Nullable Value> lastValue = new SoftReference<>(null);

    MemoizedGlobalVariable(GlobalVariable declared, boolean isMemoizable) {
        this.declared = declared;
        this.isMemoizable = isMemoizable;
    }

    @Override
    public GroundedValue evaluateVariable(XPathContext context, Component target) throws XPathException {
        DependencyTrackingXsltController controller = DependencyTrackingXsltController.of(context);
        Value value = getValue(controller, context);
        if (value.tracked.isRequestDependent()) {
            controller.markRequestDependent();
        } else {
            controller.recordInput(value);
        }
        return value.tracked.value();
    }

    private Value getValue(DependencyTrackingXsltController controller, XPathContext context) throws XPathException {
        Value value = (Value) controller.getTransformationState().get(this);
        if (value == null) {
            value = isRequestDependentIn(controller)
                    ? createRequestDependentValue(declared.evaluateVariable(context, declared.getDeclaringComponent()))
                    : reuseOrCompute(controller, context);
            GroundedValue bound = controller.bindVariable(declared, value.tracked.value());
            if (bound != value.tracked.value()) {
                value = createRequestDependentValue(bound);
            }
            controller.getTransformationState().put(this, value);
        }
        return value;
    }

    private boolean isRequestDependentIn(DependencyTrackingXsltController controller) {
        return declared.getBody() == null
                || (declared instanceof GlobalParam parameter
                        && (controller.getParameter(parameter.getVariableQName()) != null
                                || parameter.isRequiredParam()
                                || parameter.isImplicitlyRequiredParam()));
    }

    private Value createRequestDependentValue(GroundedValue value) {
        return new Value(new TrackedValue<>(value, List.of(), true));
    }

    private Value reuseOrCompute(DependencyTrackingXsltController controller, XPathContext context)
            throws XPathException {
        Value existing = lastValue.get();
        if (existing != null && existing.tracked.isValidIn(controller, context)) {
            return existing;
        }
        Value value = new Value(controller.trackDependencies(() -> computeValue(controller, context)));
        if (!value.tracked.isRequestDependent()) {
            lastValue = new SoftReference<>(value);
        }
        return value;
    }

    private GroundedValue computeValue(DependencyTrackingXsltController controller, XPathContext context)
            throws XPathException {
        if (declared instanceof GlobalParam) {
            controller.recordInput(new NotSupplied(declared.getVariableQName()));
        }
        try {
            checkCircularity(declared, context);
        } catch (XPathException e) {
            throw e.withErrorCode("XTDE0640").withLocation(declared);
        }
        GroundedValue value = evaluateBody(controller, context);
        if (!isMemoizable || !isData(value)) {
            controller.markRequestDependent();
        }
        return value;
    }

    /**
     * As {@link #getSelectValue}, but detects each use of the source document. Saxon's static dependencies miss some,
     * such as {@code key#2}.
     */
    private GroundedValue evaluateBody(DependencyTrackingXsltController controller, XPathContext context)
            throws XPathException {
        XPathContextMajor frame = context.newCleanContext();
        frame.setOrigin(declared);
        frame.setCurrentComponent(declared.getDeclaringComponent());
        frame.setTemporaryOutputState(StandardNames.XSL_VARIABLE);
        frame.setCurrentIterator(new ManualIterator(controller.getGlobalContextItem()) {
            @Override
            public Item current() {
                controller.markRequestDependent();
                return super.current();
            }
        });
        if (declared.getStackFrameMap() != null) {
            frame.openStackFrame(declared.getStackFrameMap());
        }
        try {
            return ExpressionTool.eagerEvaluate(declared.getBody(), frame);
        } catch (UncheckedXPathException e) {
            throw markAsGlobalError(e.getXPathException());
        } catch (XPathException e) {
            throw markAsGlobalError(e);
        }
    }

    /** An {@code xsl:try} around a reference does not catch the variable's failure. */
    private static XPathException markAsGlobalError(XPathException failure) {
        failure.setIsGlobalError(true);
        return failure;
    }

    /** Whether {@code value} contains no function item, which could capture its dynamic context. */
    static boolean isData(GroundedValue value) {
        if (value instanceof IntegerRange) {
            // Iterating over up to 2^31 items would have no checkpoint.
            return true;
        }
        for (Item item : value.asIterable()) {
            if (item instanceof MapItem map) {
                for (KeyValuePair entry : map.keyValuePairs()) {
                    if (!isData(entry.value())) {
                        return false;
                    }
                }
            } else if (item instanceof ArrayItem array) {
                for (GroundedValue member : array.members()) {
                    if (!isData(member)) {
                        return false;
                    }
                }
            } else if (item instanceof TextFragmentValue fragment) {
                // Forces the lazy, unsynchronized creation of the text node before the fragment is shared.
                fragment.iterateChildAxis(null).close();
            } else if (!(item instanceof AtomicValue || item instanceof NodeInfo)) {
                return false;
            }
        }
        return true;
    }
}
