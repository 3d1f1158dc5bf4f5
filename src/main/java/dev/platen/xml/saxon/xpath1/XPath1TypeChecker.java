package dev.platen.xml.saxon.xpath1;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Supplier;
import net.sf.saxon.Configuration;
import net.sf.saxon.expr.ArithmeticExpression;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.NegateExpression;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.compat.TypeChecker10;
import net.sf.saxon.expr.parser.ExpressionVisitor;
import net.sf.saxon.expr.parser.OperatorSymbol;
import net.sf.saxon.expr.parser.RoleDiagnostic;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.ItemType;
import net.sf.saxon.type.NumericType;
import net.sf.saxon.type.UType;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.Cardinality;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.NumericValue;
import net.sf.saxon.value.SequenceType;
import org.jspecify.annotations.Nullable;

/**
 * Inserts the conversions of XPath 1.0 where Saxon would use those of later versions. An expression whose static type
 * needs no conversion is unchanged.
 */
public final class XPath1TypeChecker extends TypeChecker10 {

    private static final FunctionDefinition TO_TEXT = FunctionDefinition.ofOperator(
                    "string", 1, SequenceType.SINGLE_STRING, arguments -> createTextConverter(arguments.get(0)))
            .withShortcut(arguments -> isSingleton(arguments.get(0), UType.STRING) ? arguments.get(0) : null);

    private static final FunctionDefinition TO_NUMBER = FunctionDefinition.ofOperator(
                    "number", 1, SequenceType.SINGLE_DOUBLE, arguments -> createNumberConverter(arguments.get(0)))
            .withShortcut(arguments -> findNumericExpression(arguments.get(0)));

    private static final FunctionDefinition NUMBER_TO_TEXT = FunctionDefinition.ofAny("string", 1, 1, arguments -> {
                GroundedValue value = arguments.getValue(0);
                return value.getLength() == 1 && value.head() instanceof NumericValue number
                        ? arguments.toText(number)
                        : value;
            })
            .withShortcut(arguments -> mayBeNumber(arguments.get(0)) ? null : arguments.get(0));

    /** A value that is no node-set becomes a text node. */
    public static final FunctionDefinition TO_NODES = FunctionDefinition.of(
                    "node-set", 1, 1, SequenceType.NODE_SEQUENCE, arguments -> {
                        GroundedValue value = arguments.getValue(0);
                        return value.head() instanceof AtomicValue atomic
                                ? XPath1ValueConverter.toTextNode(arguments.toText(atomic), arguments.getContext())
                                : value;
                    })
            .withShortcut(arguments ->
                    UType.XNODE.subsumes(arguments.get(0).getItemType().getUType()) ? arguments.get(0) : null);

    private static ScalarEvaluator createTextConverter(Expression argument) {
        ScalarEvaluator value = ScalarEvaluator.of(argument);
        return new ScalarEvaluator.OfText() {
            @Override
            public UnicodeString getText(XPathContext context) throws XPathException {
                return value.getText(context);
            }
        };
    }

    private static ScalarEvaluator createNumberConverter(Expression argument) {
        ScalarEvaluator value = ScalarEvaluator.of(argument);
        return new ScalarEvaluator.OfNumber() {
            @Override
            public double getNumber(XPathContext context) throws XPathException {
                return value.getNumber(context);
            }
        };
    }

    /** As {@code string()} does. */
    public static Expression toText(Expression value) {
        return TO_TEXT.createCall(value);
    }

    /** As {@code number()} does. */
    public static Expression toNumber(Expression value) {
        return TO_NUMBER.createCall(value);
    }

    /** For a context in which Saxon takes the first item's string value, which is correct except for numbers. */
    public static Expression toTextIfNumber(Expression value) {
        return mayBeNumber(value) ? toText(value) : value;
    }

    /** For a context that accepts a node-set or a string. */
    public static Expression toNodesOrText(Expression value) {
        return mayBeNumber(value) ? NUMBER_TO_TEXT.createCall(value) : value;
    }

    /** Whether the expression is {@code a = b}, between types that are known only when it runs. */
    public static boolean isEquality(Expression expression) {
        return expression instanceof FunctionCallExpression
                && expression.getExpressionName().equals(OperatorSymbol.EQUALS.toString());
    }

    private static boolean mayBeNumber(Expression value) {
        return value.getItemType().getUType().overlaps(UType.NUMERIC);
    }

    public static boolean isSingleton(Expression value, UType type) {
        return value.getCardinality() == StaticProperty.EXACTLY_ONE
                && type.subsumes(value.getItemType().getUType());
    }

    private static @Nullable Expression findNumericExpression(Expression value) {
        if (isSingleton(value, UType.DOUBLE)) {
            return value;
        }
        return value instanceof Literal constant && isSingleton(value, UType.NUMERIC)
                ? Literal.makeLiteral(new DoubleValue(XPath1ValueConverter.toNumber(
                        constant.getGroundedValue().head())))
                : null;
    }

    @Override
    public Expression staticTypeCheck(
            Expression supplied, SequenceType required, Supplier<RoleDiagnostic> role, ExpressionVisitor visitor)
            throws XPathException {
        if (!Cardinality.allowsMany(required.getCardinality())) {
            ItemType type = required.getPrimaryType();
            if (type.equals(BuiltInAtomicType.STRING) && mayBeNumber(supplied)) {
                return toText(supplied);
            }
            if (type.equals(BuiltInAtomicType.DOUBLE) || type.equals(NumericType.getInstance())) {
                return requireNonNullElse(findNumericExpression(supplied), toNumber(supplied));
            }
        }
        return super.staticTypeCheck(supplied, required, role, visitor);
    }

    @Override
    public Expression makeArithmeticExpression(Expression left, OperatorSymbol operator, Expression right) {
        return operator == OperatorSymbol.NEGATE
                ? new NegateExpression(toNumber(right))
                : new ArithmeticExpression(toNumber(left), operator, toNumber(right));
    }

    @Override
    public Expression makeGeneralComparison(Expression left, OperatorSymbol operator, Expression right) {
        return new XPath1Comparison(operator).of(left, right);
    }

    @Override
    public Expression processValueOf(Expression select, Configuration configuration) {
        return super.processValueOf(toTextIfNumber(select), configuration);
    }
}
