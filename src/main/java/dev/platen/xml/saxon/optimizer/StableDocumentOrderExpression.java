package dev.platen.xml.saxon.optimizer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import net.sf.saxon.expr.BinaryExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.IdentityComparison;
import net.sf.saxon.expr.LetExpression;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.VennExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.BooleanEvaluator;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PullElaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.expr.sort.DocumentSorter;
import net.sf.saxon.expr.sort.GlobalOrderComparer;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.EmptyIterator;
import net.sf.saxon.tree.iter.ListIterator;
import net.sf.saxon.value.BooleanValue;

/** Replaces an expression that orders nodes from different trees, so that it uses the {@link StableDocumentOrder}. */
final class StableDocumentOrderExpression extends OptimizedExpression {

    private StableDocumentOrderExpression(Expression original) {
        super(original);
    }

    /** Applies {@link #rewrite} to {@code expression} and all its subexpressions. Idempotent. */
    static Expression applyRecursively(Expression expression) {
        if (expression instanceof OptimizedExpression) {
            return expression;
        }
        for (Operand operand : expression.operands()) {
            Expression child = applyRecursively(operand.getChildExpression());
            if (!operand.getOperandRole().isConstrainedClass()) {
                operand.setChildExpression(child);
            }
        }
        if (expression instanceof LetExpression variable) {
            EagerEvaluation.restoreLaziness(variable);
        }
        return rewrite(expression);
    }

    static Expression rewrite(Expression expression) {
        boolean ordersTrees = expression instanceof DocumentSorter sorter
                ? sorter.getComparer() instanceof GlobalOrderComparer
                : expression instanceof VennExpression
                        && !expression.hasSpecialProperty(StaticProperty.CONTEXT_DOCUMENT_NODESET);
        boolean comparesOrder = expression instanceof IdentityComparison comparison
                && (comparison.getOperator() == OperatorSymbol.PRECEDES
                        || comparison.getOperator() == OperatorSymbol.FOLLOWS);
        return ordersTrees || comparesOrder ? new StableDocumentOrderExpression(expression) : expression;
    }

    @Override
    public Elaborator getElaborator() {
        if (getBaseExpression() instanceof BinaryExpression binary) {
            return createPullElaborator(() -> createBinaryEvaluator(binary));
        }
        Expression unsorted = ((DocumentSorter) getBaseExpression()).getBaseExpression();
        return new PullElaborator() {
            @Override
            public PullEvaluator elaborateForPull() {
                PullEvaluator items = createPullEvaluator(unsorted);
                return context ->
                        new ListIterator.Of<>(StableDocumentOrder.sort(evaluateNodes(items, context), context));
            }

            @Override
            public BooleanEvaluator elaborateForBoolean() {
                return unsorted.makeElaborator().elaborateForBoolean();
            }
        };
    }

    private PullEvaluator createBinaryEvaluator(BinaryExpression binary) {
        PullEvaluator leftItems = createPullEvaluator(binary.getLhsExpression());
        PullEvaluator rightItems = createPullEvaluator(binary.getRhsExpression());
        OperatorSymbol operator = binary.getOperator();
        return context -> {
            List<NodeInfo> left = evaluateNodes(leftItems, context);
            List<NodeInfo> right = evaluateNodes(rightItems, context);
            switch (operator) {
                case UNION -> left.addAll(right);
                case INTERSECT -> left.retainAll(new HashSet<>(right));
                case EXCEPT -> left.removeAll(new HashSet<>(right));
                default -> {
                    if (left.isEmpty() || right.isEmpty()) {
                        return EmptyIterator.INSTANCE;
                    }
                    int order = StableDocumentOrder.compare(left.get(0), right.get(0), context);
                    return BooleanValue.get(operator == OperatorSymbol.PRECEDES ? order < 0 : order > 0)
                            .iterate();
                }
            }
            return new ListIterator.Of<>(StableDocumentOrder.sort(left, context));
        };
    }

    private List<NodeInfo> evaluateNodes(PullEvaluator evaluator, XPathContext context) throws XPathException {
        List<NodeInfo> nodes = new ArrayList<>();
        SequenceIterator items = evaluator.iterate(context);
        for (Item item = items.next(); item != null; item = items.next()) {
            if (!(item instanceof NodeInfo node)) {
                throw new XPathException("only nodes have a document order", "XPTY0004", getLocation());
            }
            nodes.add(node);
        }
        return nodes;
    }
}
