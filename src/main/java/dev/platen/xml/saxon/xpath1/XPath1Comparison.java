package dev.platen.xml.saxon.xpath1;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.GeneralComparison20;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.UType;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.NumericValue;
import net.sf.saxon.value.SequenceType;
import org.jspecify.annotations.Nullable;

/** One of the six comparisons, as section 3.4 of XPath 1.0 defines it. */
record XPath1Comparison(OperatorSymbol operator) {

    private static final UType TEXTUAL = UType.XNODE.union(UType.STRING).union(UType.UNTYPED_ATOMIC);

    Expression of(Expression left, Expression right) {
        return FunctionDefinition.ofOperator(
                        operator.toString(),
                        2,
                        SequenceType.SINGLE_BOOLEAN,
                        operands -> new Evaluator(operands.get(0), operands.get(1)))
                .withShortcut(operands -> createSaxonComparison(operands.get(0), operands.get(1)))
                .createCall(left, right);
    }

    /** Between two strings, or two numbers, all versions of XPath agree, and Saxon has optimizations. */
    private @Nullable Expression createSaxonComparison(Expression left, Expression right) {
        boolean areNumbers = XPath1TypeChecker.isSingleton(left, UType.NUMERIC)
                && XPath1TypeChecker.isSingleton(right, UType.NUMERIC);
        boolean areStrings = isEquality()
                && TEXTUAL.subsumes(left.getItemType().getUType())
                && TEXTUAL.subsumes(right.getItemType().getUType());
        return areNumbers || areStrings ? new GeneralComparison20(left, operator, right) : null;
    }

    private boolean isEquality() {
        return operator == OperatorSymbol.EQUALS || operator == OperatorSymbol.NE;
    }

    /** An operand, which is usually a single item. */
    private record ComparedValue(ScalarEvaluator first, PullEvaluator all, boolean isAlwaysSingle) {

        static ComparedValue of(Expression operand) {
            FunctionArguments.Evaluator evaluator = FunctionArguments.Evaluator.of(operand);
            return new ComparedValue(
                    evaluator.first(), evaluator.all(), operand.getCardinality() == StaticProperty.EXACTLY_ONE);
        }

        @Nullable
        Item findSingleItem(XPathContext context) throws XPathException {
            return isAlwaysSingle ? first.eval(context) : first.findSingleItem(context);
        }

        SequenceIterator iterate(@Nullable Item singleItem, XPathContext context) throws XPathException {
            return singleItem == null ? all.iterate(context) : singleItem.iterate();
        }
    }

    private final class Evaluator extends ScalarEvaluator.OfBoolean {
        private final ComparedValue leftOperand;
        private final ComparedValue rightOperand;

        Evaluator(Expression left, Expression right) {
            leftOperand = ComparedValue.of(left);
            rightOperand = ComparedValue.of(right);
        }

        @Override
        public boolean isTrue(XPathContext context) throws XPathException {
            Item left = leftOperand.findSingleItem(context);
            Item right = rightOperand.findSingleItem(context);
            if (left == null || right == null || left instanceof BooleanValue || right instanceof BooleanValue) {
                return compareSequences(
                        leftOperand.iterate(left, context),
                        SequenceTool.toGroundedValue(rightOperand.iterate(right, context)),
                        context);
            }
            return compareItems(left, right, context);
        }
    }

    private boolean compareSequences(SequenceIterator leftItems, GroundedValue rightItems, XPathContext context)
            throws XPathException {
        Item left = leftItems.next();
        Item firstRight = rightItems.head();
        if (left instanceof BooleanValue || firstRight instanceof BooleanValue) {
            return compareNumbers(toNumberBesideBoolean(left), toNumberBesideBoolean(firstRight));
        }
        for (; left != null; left = leftItems.next()) {
            FunctionArguments.throwIfCancelled(context);
            for (int i = 0; i < rightItems.getLength(); i++) {
                if (compareItems(left, rightItems.itemAt(i), context)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Compared with a boolean, a node-set converts to a boolean. So does any other value, in an equality test. */
    private double toNumberBesideBoolean(@Nullable Item item) throws XPathException {
        if (item instanceof AtomicValue && !isEquality()) {
            return XPath1ValueConverter.toNumber(item);
        }
        return item != null && item.effectiveBooleanValue() ? 1 : 0;
    }

    private boolean compareItems(Item left, Item right, XPathContext context) {
        if (isEquality() && !(left instanceof NumericValue) && !(right instanceof NumericValue)) {
            return StringValueEquality.areEqual(left, right) == (operator == OperatorSymbol.EQUALS);
        }
        return compareNumbers(
                XPath1ValueConverter.toNumber(left, context), XPath1ValueConverter.toNumber(right, context));
    }

    private boolean compareNumbers(double left, double right) {
        return switch (operator) {
            case EQUALS -> left == right;
            case NE -> left != right;
            case LT -> left < right;
            case LE -> left <= right;
            case GT -> left > right;
            case GE -> left >= right;
            default -> throw new IllegalStateException(operator + " is not a comparison");
        };
    }
}
