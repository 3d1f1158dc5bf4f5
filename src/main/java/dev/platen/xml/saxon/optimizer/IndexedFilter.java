package dev.platen.xml.saxon.optimizer;

import java.util.List;
import java.util.Map;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.ContextItemExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.FilterExpression;
import net.sf.saxon.expr.ItemChecker;
import net.sf.saxon.expr.RootExpression;
import net.sf.saxon.expr.SlashExpression;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.VariableReference;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.sort.DocumentSorter;
import net.sf.saxon.om.AxisInfo;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import org.jspecify.annotations.Nullable;

/**
 * A filter such as {@code $labels[@id = $id]} or {@code row[code = current()/@ref]}. From its second evaluation over
 * the same nodes, in any transformation, it uses a hash index instead of testing each node.
 */
final class IndexedFilter extends OptimizedExpression {

    private final Object cacheKey = new Object();
    private final Expression base;
    private final Expression key;
    private final Expression lookupValue;

    /** The variable's value and its index at the previous evaluation in this transformation. */
    private record LastUse(Sequence value, @Nullable NodeIndex index) {}

    private IndexedFilter(FilterExpression filter, Expression key, Expression lookupValue) {
        super(filter);
        this.base = filter.getBase();
        this.key = key;
        this.lookupValue = lookupValue;
    }

    static Expression optimize(FilterExpression filter, ScopeAnalyzer analyzer) {
        Expression base = filter.getBase();
        if (base instanceof VariableReference || (isDownward(base) && analyzer.isDocumentScoped(base))) {
            List<Expression> operands = EqualityExpressionMatcher.getOperands(filter.getFilter());
            for (int i = 0; i < operands.size(); i++) {
                Expression key = operands.get(i);
                Expression lookupValue = operands.get(1 - i);
                if (ExpressionTool.dependsOnFocus(key)
                        && analyzer.isDocumentScoped(key)
                        && !ExpressionTool.dependsOnFocus(lookupValue)) {
                    return new IndexedFilter(filter, key, lookupValue);
                }
            }
        }
        return filter;
    }

    /** Other axes would need an index for each node, each as large as the document. */
    private static boolean isDownward(Expression path) {
        if (path instanceof SlashExpression slash) {
            return isDownward(slash.getStart()) && isDownward(slash.getStep());
        }
        if (path instanceof ItemChecker || path instanceof DocumentSorter) {
            return isDownward(((UnaryExpression) path).getBaseExpression());
        }
        return path instanceof RootExpression
                || path instanceof ContextItemExpression
                || (path instanceof AxisExpression step
                        && (step.getAxis() == AxisInfo.CHILD || step.getAxis() == AxisInfo.DESCENDANT));
    }

    @Override
    public Elaborator getElaborator() {
        return createPullElaborator(() -> {
            PullEvaluator scan = createPullEvaluator(getBaseExpression());
            PullEvaluator baseItems = createPullEvaluator(base);
            PullEvaluator keys = createPullEvaluator(key);
            PullEvaluator lookupItems = createPullEvaluator(lookupValue);
            return context -> {
                NodeIndex index = base instanceof VariableReference variable
                        ? getVariableIndex(variable.evaluateVariable(context), context)
                        : getPathIndex(baseItems, context);
                SequenceIterator matches = index == null ? null : index.findNodes(keys, lookupItems, context);
                return matches == null ? scan.iterate(context) : matches;
            };
        });
    }

    private @Nullable NodeIndex getPathIndex(PullEvaluator path, XPathContext context) throws XPathException {
        if (!(context.getContextItem() instanceof TinyNodeImpl node)) {
            return null;
        }
        boolean isAbsolute = (base.getDependencies() & StaticProperty.DEPENDS_ON_CONTEXT_ITEM) == 0;
        TinyNodeImpl origin = isAbsolute ? (TinyNodeImpl) node.getRoot() : node;
        if (!PerTreeCache.isLarge(origin)) {
            return null;
        }
        PerTreeCache cache = PerTreeCache.of(origin);
        Object existing = cache.get(cacheKey, origin);
        if (existing instanceof NodeIndex index) {
            return index;
        }
        if (existing == null) {
            cache.put(cacheKey, origin, "seen", 0);
            return null;
        }
        GroundedValue nodes = SequenceTool.toGroundedValue(path.iterate(context));
        NodeIndex index = new NodeIndex(nodes);
        cache.put(cacheKey, origin, index, nodes.getLength());
        return index;
    }

    private @Nullable NodeIndex getVariableIndex(Sequence value, XPathContext context) throws XPathException {
        Map<Object, Object> state = DependencyTrackingXsltController.of(context).getTransformationState();
        LastUse lastUse = state.get(cacheKey) instanceof LastUse use && use.value == value ? use : null;
        if (lastUse != null && lastUse.index != null) {
            return lastUse.index;
        }
        if (lastUse == null && !(value instanceof GroundedValue)) {
            // A lazy value may never be needed in full.
            state.put(cacheKey, new LastUse(value, null));
            return null;
        }
        GroundedValue nodes = value.materialize();
        if (nodes.getLength() < PerTreeCache.MIN_NODE_COUNT || !(nodes.head() instanceof TinyNodeImpl first)) {
            return null;
        }
        PerTreeCache cache = PerTreeCache.of(first);
        if (cache.get(cacheKey, first) instanceof NodeIndex cached && cached.indexesSameNodes(nodes)) {
            state.put(cacheKey, new LastUse(value, cached));
            return cached;
        }
        NodeIndex index = new NodeIndex(nodes);
        state.put(cacheKey, new LastUse(value, index));
        if (PerTreeCache.areInSameTree(first, nodes)) {
            cache.put(cacheKey, first, index, nodes.getLength());
        }
        return lastUse == null ? null : index;
    }
}
