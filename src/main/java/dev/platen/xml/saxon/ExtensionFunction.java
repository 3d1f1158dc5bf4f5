package dev.platen.xml.saxon;

import java.util.List;
import java.util.function.BiConsumer;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.lib.ExtensionFunctionCall;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.EmptySequence;
import net.sf.saxon.value.SequenceType;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * An XPath function that is implemented in Java and returns an optional string. Unlike the s9api interface of the same
 * name, it supports optional arguments and side effects, and receives the current {@link Transformation}.
 */
public final class ExtensionFunction extends ExtensionFunctionDefinition {

    /** The declared type of an argument. Saxon converts the supplied value to it. */
    public enum ArgumentType {
        STRING,
        OPTIONAL_STRING,
        DOUBLE,
        ANY_SEQUENCE
    }

    @FunctionalInterface
    public interface Body {

        /**
         * Returns the result, or null for the empty sequence.
         *
         * @throws IllegalArgumentException if an argument is invalid; it is reported at the call in the stylesheet
         */
        @Nullable
        String apply(Transformation transformation, ExtensionArguments arguments);
    }

    private final QName name;
    private final int requiredArgumentCount;
    private final List<ArgumentType> argumentTypes;
    private final boolean hasSideEffects;
    private final Body body;

    private ExtensionFunction(
            QName name,
            int requiredArgumentCount,
            List<ArgumentType> argumentTypes,
            boolean hasSideEffects,
            Body body) {
        this.name = name;
        this.requiredArgumentCount = requiredArgumentCount;
        this.argumentTypes = argumentTypes;
        this.hasSideEffects = hasSideEffects;
        this.body = body;
    }

    /** A function whose arguments after the first {@code requiredArgumentCount} are optional. */
    public static ExtensionFunction of(
            QName name, int requiredArgumentCount, List<ArgumentType> argumentTypes, Body body) {
        return new ExtensionFunction(name, requiredArgumentCount, argumentTypes, false, body);
    }

    /** A function that returns the empty sequence, and whose calls Saxon must not remove or move. */
    public static ExtensionFunction ofSideEffect(
            QName name, List<ArgumentType> argumentTypes, BiConsumer<Transformation, ExtensionArguments> action) {
        return ofSideEffect(name, argumentTypes.size(), argumentTypes, action);
    }

    /** A side effect whose arguments after the first {@code requiredArgumentCount} are optional. */
    public static ExtensionFunction ofSideEffect(
            QName name,
            int requiredArgumentCount,
            List<ArgumentType> argumentTypes,
            BiConsumer<Transformation, ExtensionArguments> action) {
        return new ExtensionFunction(name, requiredArgumentCount, argumentTypes, true, (transformation, arguments) -> {
            action.accept(transformation, arguments);
            return null;
        });
    }

    @Override
    public StructuredQName getFunctionQName() {
        return name.getStructuredQName();
    }

    @Override
    public int getMinimumNumberOfArguments() {
        return requiredArgumentCount;
    }

    @Override
    public int getMaximumNumberOfArguments() {
        return argumentTypes.size();
    }

    @Override
    public SequenceType[] getArgumentTypes() {
        return argumentTypes.stream().map(ExtensionFunction::toSequenceType).toArray(SequenceType[]::new);
    }

    private static SequenceType toSequenceType(ArgumentType type) {
        return switch (type) {
            case STRING -> SequenceType.SINGLE_STRING;
            case OPTIONAL_STRING -> SequenceType.OPTIONAL_STRING;
            case DOUBLE -> SequenceType.SINGLE_DOUBLE;
            case ANY_SEQUENCE -> SequenceType.ANY_SEQUENCE;
        };
    }

    @Override
    public SequenceType getResultType(SequenceType[] suppliedTypes) {
        return SequenceType.OPTIONAL_STRING;
    }

    @Override
    public boolean hasSideEffects() {
        return hasSideEffects;
    }

    @Override
    public ExtensionFunctionCall makeCallExpression() {
        return new ExtensionFunctionCall() {
            @Override
            public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
                try {
                    String result = body.apply(Transformation.of(context), new ExtensionArguments(arguments));
                    return result == null ? EmptySequence.INSTANCE : new StringValue(result);
                } catch (UncheckedXPathException e) {
                    throw e.getXPathException();
                } catch (IllegalArgumentException e) {
                    throw new XPathException(getFunctionQName().getDisplayName() + "(): " + e.getMessage());
                }
            }
        };
    }
}
