package dev.platen.xml.saxon.optimizer;

import java.util.List;
import java.util.stream.Stream;
import net.sf.saxon.expr.AxisExpression;
import net.sf.saxon.expr.ContextItemExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.ItemChecker;
import net.sf.saxon.expr.SimpleStepExpression;
import net.sf.saxon.expr.VennExpression;
import net.sf.saxon.expr.elab.BooleanEvaluator;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PullElaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.instruct.Block;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.om.AxisInfo;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.pattern.nodetest.NodePredicate;
import net.sf.saxon.pattern.nodetest.NodeTest;
import net.sf.saxon.tree.iter.ConcatenatingIterator;
import net.sf.saxon.tree.iter.EmptyIterator;
import net.sf.saxon.tree.tiny.TinyNodeImpl;
import net.sf.saxon.type.gnode.AnyXNodeType;
import org.jspecify.annotations.Nullable;

/**
 * A step from the context node, or a union of child and attribute steps such as {@code @* | * | text()}, in one pass.
 *
 * <p>Saxon merges the operands of a union by comparing nodes. It also checks the context item against an interface
 * twice, and before Java 23 each such check writes to the secondary supertype cache, on which all cores contend. A
 * check against a class does not.
 */
final class FastAxisStep extends OptimizedExpression {

    private final List<AxisExpression> steps;

    private FastAxisStep(Expression original, List<AxisExpression> steps) {
        super(original);
        this.steps = steps;
    }

    static Expression optimize(Expression expression) {
        List<AxisExpression> steps = findSteps(expression);
        return steps.isEmpty() ? expression : new FastAxisStep(expression, steps);
    }

    /** Returns the steps whose union {@code expression} is, or an empty list. */
    private static List<AxisExpression> findSteps(Expression expression) {
        if (expression instanceof FastAxisStep optimized) {
            return optimized.steps;
        }
        if (expression instanceof AxisExpression step) {
            return isDownward(step) ? List.of(step) : List.of();
        }
        if (expression instanceof SimpleStepExpression path) {
            // The form of a step in a named template, where the type of the context item is unknown.
            return path.getStart() instanceof ItemChecker checker
                            && checker.getBaseExpression() instanceof ContextItemExpression
                            && path.getStep() instanceof AxisExpression step
                            && (isDownward(step) || step.getAxis() == AxisInfo.SELF)
                    ? List.of(step)
                    : List.of();
        }
        if (expression instanceof StableDocumentOrderExpression ordered
                && ordered.getBaseExpression() instanceof VennExpression union) {
            return findSteps(union);
        }
        if (expression instanceof VennExpression union && union.getOperator() == OperatorSymbol.UNION) {
            return combineSteps(findSteps(union.getLhsExpression()), findSteps(union.getRhsExpression()));
        }
        if (expression instanceof Block block && block.getOperanda().length == 2) {
            // Saxon rewrites a union of attributes and children as a sequence.
            List<AxisExpression> attributes = findSteps(block.getOperanda()[0].getChildExpression());
            List<AxisExpression> children = findSteps(block.getOperanda()[1].getChildExpression());
            if (areOnAxis(attributes, AxisInfo.ATTRIBUTE) && areOnAxis(children, AxisInfo.CHILD)) {
                return combineSteps(attributes, children);
            }
        }
        return List.of();
    }

    private static List<AxisExpression> combineSteps(List<AxisExpression> left, List<AxisExpression> right) {
        List<AxisExpression> steps =
                Stream.concat(left.stream(), right.stream()).toList();
        return left.isEmpty() || right.isEmpty() || !steps.stream().allMatch(FastAxisStep::isDownward)
                ? List.of()
                : steps;
    }

    private static boolean areOnAxis(List<AxisExpression> steps, int axis) {
        return steps.stream().allMatch(step -> step.getAxis() == axis);
    }

    private static boolean isDownward(AxisExpression step) {
        return step.getAxis() == AxisInfo.CHILD || step.getAxis() == AxisInfo.ATTRIBUTE;
    }

    boolean isDownward() {
        return isDownward(steps.get(0));
    }

    private interface NodeSelector {
        SequenceIterator select(TinyNodeImpl node);
    }

    private NodeSelector createSelector() {
        NodePredicate attributeTest = createTest(AxisInfo.ATTRIBUTE);
        NodePredicate childTest = createTest(AxisInfo.CHILD);
        if (areOnAxis(steps, AxisInfo.SELF)) {
            NodeTest selfTest = steps.get(0).getNodeTest();
            return node -> selfTest == null || selfTest.test(node) ? node.iterate() : EmptyIterator.INSTANCE;
        }
        if (areOnAxis(steps, AxisInfo.CHILD)) {
            return node -> node.iterateChildAxis(childTest);
        }
        if (areOnAxis(steps, AxisInfo.ATTRIBUTE)) {
            return node -> node.iterateAttributeAxis(attributeTest);
        }
        return node -> {
            SequenceIterator attributes = node.iterateAttributeAxis(attributeTest);
            return attributes instanceof EmptyIterator
                    ? node.iterateChildAxis(childTest)
                    : new ConcatenatingIterator(attributes, node.iterateChildAxis(childTest));
        };
    }

    /** Returns null if every node on {@code axis} is selected. */
    private @Nullable NodePredicate createTest(int axis) {
        NodeTest[] tests = steps.stream()
                .filter(step -> step.getAxis() == axis)
                .map(AxisExpression::getNodeTest)
                .toArray(NodeTest[]::new);
        if (Stream.of(tests).anyMatch(test -> test == null || test instanceof AnyXNodeType)) {
            return null;
        }
        return tests.length == 1
                ? tests[0]
                : node -> {
                    for (NodeTest test : tests) {
                        if (test.test(node)) {
                            return true;
                        }
                    }
                    return false;
                };
    }

    @Override
    public Elaborator getElaborator() {
        return new PullElaborator() {
            @Override
            public PullEvaluator elaborateForPull() {
                PullEvaluator fallback = createPullEvaluator(getBaseExpression());
                NodeSelector selector = createSelector();
                return context -> context.getContextItem() instanceof TinyNodeImpl node
                        ? selector.select(node)
                        : fallback.iterate(context);
            }

            @Override
            public BooleanEvaluator elaborateForBoolean() {
                PullEvaluator nodes = elaborateForPull();
                return context -> nodes.iterate(context).next() != null;
            }
        };
    }
}
