package dev.platen.xml.saxon.xpath1;

import java.util.List;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.SequenceExtent;
import net.sf.saxon.value.SequenceType;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * A function or an operator over the types of XPath 1.0.
 *
 * @param shortcut replaces the call with a cheaper expression if the argument types allow it
 */
public record FunctionDefinition(
        String name,
        int minArity,
        int maxArity,
        SequenceType result,
        Implementation implementation,
        Shortcut shortcut) {

    public sealed interface Implementation permits Body, Operator {}

    @FunctionalInterface
    public non-sealed interface Body extends Implementation {
        Sequence call(FunctionArguments arguments) throws XPathException;
    }

    /** The implementation of a conversion or comparison, which is too frequent for {@link FunctionArguments}. */
    @FunctionalInterface
    non-sealed interface Operator extends Implementation {
        ScalarEvaluator createEvaluator(List<Expression> operands);
    }

    @FunctionalInterface
    public interface Shortcut {

        /** A cheaper expression with the same value, or null. The arguments have been type-checked. */
        @Nullable
        Expression simplify(List<Expression> arguments);
    }

    /** The body of a function whose result is a plain Java value. */
    @FunctionalInterface
    public interface TypedBody<T> {
        T call(FunctionArguments arguments) throws XPathException;
    }

    public static FunctionDefinition ofText(String name, int minArity, int maxArity, TypedBody<String> body) {
        return of(
                name,
                minArity,
                maxArity,
                SequenceType.SINGLE_STRING,
                arguments -> new StringValue(body.call(arguments)));
    }

    public static FunctionDefinition ofNumber(String name, int minArity, int maxArity, TypedBody<Double> body) {
        return of(
                name,
                minArity,
                maxArity,
                SequenceType.SINGLE_DOUBLE,
                arguments -> new DoubleValue(body.call(arguments)));
    }

    public static FunctionDefinition ofBoolean(String name, int minArity, int maxArity, TypedBody<Boolean> body) {
        return of(
                name,
                minArity,
                maxArity,
                SequenceType.SINGLE_BOOLEAN,
                arguments -> BooleanValue.get(body.call(arguments)));
    }

    /** {@code body} must return its nodes in document order. */
    public static FunctionDefinition ofNodes(String name, int minArity, int maxArity, TypedBody<List<NodeInfo>> body) {
        return of(
                name,
                minArity,
                maxArity,
                SequenceType.NODE_SEQUENCE,
                arguments -> SequenceExtent.makeSequenceExtent(body.call(arguments)));
    }

    public static FunctionDefinition ofAny(String name, int minArity, int maxArity, Body body) {
        return of(name, minArity, maxArity, SequenceType.ANY_SEQUENCE, body);
    }

    public static FunctionDefinition of(String name, int minArity, int maxArity, SequenceType result, Body body) {
        return new FunctionDefinition(name, minArity, maxArity, result, body, arguments -> null);
    }

    static FunctionDefinition ofOperator(String name, int arity, SequenceType result, Operator operator) {
        return new FunctionDefinition(name, arity, arity, result, operator, arguments -> null);
    }

    /** Whether {@code expression} is a conversion to a string or number, or a comparison. */
    public static boolean isOperatorCall(Expression expression) {
        return expression instanceof FunctionCallExpression call && call.isOperator();
    }

    /** The name of the definition that {@code expression} calls, or null if it is no such call or uses the focus. */
    public static @Nullable String findContextFreeName(Expression expression) {
        return expression instanceof FunctionCallExpression && expression.getIntrinsicDependencies() == 0
                ? expression.getExpressionName()
                : null;
    }

    public FunctionDefinition withShortcut(Shortcut newShortcut) {
        return new FunctionDefinition(name, minArity, maxArity, result, implementation, newShortcut);
    }

    public boolean acceptsArity(int arity) {
        return arity >= minArity && arity <= maxArity;
    }

    public Expression createCall(Expression... arguments) {
        return new FunctionCallExpression(this, 0, List.of(arguments));
    }

    /** A call whose body uses the dynamic context, such as the focus or the clock. It is never memoized. */
    public Expression createFocusDependentCall(List<Expression> arguments) {
        // Without the second flag, Saxon evaluates a filter of constants at compile time, with the compiler's clock.
        return new FunctionCallExpression(
                this, StaticProperty.DEPENDS_ON_FOCUS | StaticProperty.DEPENDS_ON_RUNTIME_ENVIRONMENT, arguments);
    }
}
