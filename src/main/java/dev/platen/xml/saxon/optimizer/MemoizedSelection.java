package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.FilterExpression;
import net.sf.saxon.expr.ItemChecker;
import net.sf.saxon.expr.LocalVariableReference;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.SlashExpression;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.StringLiteral;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.VariableReference;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.sort.DocumentSorter;
import net.sf.saxon.expr.sort.SortExpression;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import org.jspecify.annotations.Nullable;

/**
 * Memoizes the filtered and sorted nodes that an {@code xsl:for-each} or {@code xsl:apply-templates} selects, if they
 * depend on only one node: the context node or the start of the path. They are computed once and cached with that
 * node's tree.
 */
final class MemoizedSelection extends OptimizedExpression {

    private final Object cacheKey = new Object();
    private final @Nullable Expression start;

    private MemoizedSelection(Expression selection, @Nullable Expression start) {
        super(selection);
        this.start = start;
    }

    static Expression optimize(Expression selection, ScopeAnalyzer analyzer) {
        if (selection instanceof MemoizedSelection
                || !ExpressionTool.contains(
                        selection, false, part -> part instanceof SortExpression || part instanceof FilterExpression)) {
            return selection;
        }
        if (ExpressionTool.dependsOnFocus(selection)) {
            return analyzer.isDocumentScoped(selection) ? new MemoizedSelection(selection, null) : selection;
        }
        Operand first = findFirstStep(selection);
        if (first == null) {
            return selection;
        }
        Expression start = first.getChildExpression();
        if (!analyzer.isDocumentScoped(selection, start)) {
            return selection;
        }
        if (!(start instanceof LocalVariableReference)) {
            // A local variable may be lazy, in which case it reads request state only when it is iterated.
            first.setChildExpression(new UntrackedExpression(start));
        }
        return new MemoizedSelection(selection, start);
    }

    /** Returns the variable reference or the document call with a literal URI at which {@code path} starts, or null. */
    private static @Nullable Operand findFirstStep(Expression path) {
        if (!(path instanceof SlashExpression
                || path instanceof FilterExpression
                || path instanceof SortExpression
                || path instanceof ItemChecker
                || path instanceof StableDocumentOrderExpression
                || path instanceof DocumentSorter)) {
            return null;
        }
        Operand first = path.operands().iterator().next();
        Expression step = first.getChildExpression();
        boolean isNamedDocument = step instanceof SystemFunctionCall call
                && call.getTargetFunction() instanceof FastDocumentFunctions.DocumentFunction
                && call.getArity() == 1
                && call.getArg(0) instanceof StringLiteral;
        return step instanceof VariableReference || isNamedDocument ? first : findFirstStep(step);
    }

    @Override
    public Elaborator getElaborator() {
        return createPullElaborator(() -> {
            PullEvaluator selection = createPullEvaluator(getBaseExpression());
            ItemEvaluator origin = createOriginEvaluator();
            return context -> origin.eval(context) instanceof TinyNodeImpl node && PerTreeCache.isLarge(node)
                    ? selectNodes(node, selection, context).iterate()
                    : selection.iterate(context);
        });
    }

    private ItemEvaluator createOriginEvaluator() {
        if (start instanceof VariableReference variable) {
            // A value that is still lazy may be readable only once.
            return context ->
                    variable.evaluateVariable(context) instanceof GroundedValue value && value.getLength() == 1
                            ? value.head()
                            : null;
        }
        if (start != null) {
            return start.makeElaborator().elaborateForItem();
        }
        if ((getDependencies() & StaticProperty.DEPENDS_ON_CONTEXT_ITEM) == 0) {
            return context -> context.getContextItem() instanceof NodeInfo node ? node.getRoot() : null;
        }
        return XPathContext::getContextItem;
    }

    private GroundedValue selectNodes(TinyNodeImpl origin, PullEvaluator selection, XPathContext context)
            throws XPathException {
        PerTreeCache cache = PerTreeCache.of(origin);
        if (cache.get(cacheKey, origin) instanceof GroundedValue cached) {
            return cached;
        }
        DependencyTrackingXsltController controller = DependencyTrackingXsltController.of(context);
        TrackedValue<GroundedValue> nodes =
                controller.trackDependencies(() -> SequenceTool.toGroundedValue(selection.iterate(context)));
        if (!nodes.isPure()) {
            controller.markRequestDependent();
        } else if (PerTreeCache.areInSameTree(origin, nodes.value())) {
            cache.put(cacheKey, origin, nodes.value(), nodes.value().getLength());
        }
        return nodes.value();
    }

    /**
     * Evaluates the start of the path without tracking its inputs, because the selection is cached by the resulting
     * node. An enclosing computation tracks them through {@link #createOriginEvaluator}.
     */
    private static final class UntrackedExpression extends OptimizedExpression {

        UntrackedExpression(Expression start) {
            super(start);
        }

        @Override
        public Elaborator getElaborator() {
            return createPullElaborator(() -> {
                PullEvaluator start = createPullEvaluator(getBaseExpression());
                return context -> DependencyTrackingXsltController.of(context)
                        .trackDependencies(() -> start.iterate(context))
                        .value();
            });
        }
    }
}
