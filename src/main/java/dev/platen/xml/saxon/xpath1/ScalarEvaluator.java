package dev.platen.xml.saxon.xpath1;

import java.util.function.Supplier;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.LocalVariableReference;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.BooleanEvaluator;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemElaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.elab.UnicodeStringEvaluator;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.Cardinality;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * Evaluates an expression to its first item, or directly to a number or a string by the rules of XPath 1.0. Nested
 * operators thus pass unboxed values. It is a class because a megamorphic call through an interface is slower.
 */
public abstract class ScalarEvaluator implements ItemEvaluator {

    /** An expression that has its own evaluator. */
    public interface Provider {
        ScalarEvaluator createScalarEvaluator();
    }

    /** The evaluator of an expression whose value is always one number. */
    public abstract static class OfNumber extends ScalarEvaluator {
        @Override
        public abstract double getNumber(XPathContext context) throws XPathException;

        @Override
        public final Item eval(XPathContext context) throws XPathException {
            return new DoubleValue(getNumber(context));
        }
    }

    /** The evaluator of an expression whose value is always one string. */
    public abstract static class OfText extends ScalarEvaluator {
        @Override
        public abstract UnicodeString getText(XPathContext context) throws XPathException;

        @Override
        public Item eval(XPathContext context) throws XPathException {
            return new StringValue(getText(context));
        }
    }

    /** The evaluator of an expression whose value is always one boolean. */
    public abstract static class OfBoolean extends ScalarEvaluator {
        public abstract boolean isTrue(XPathContext context) throws XPathException;

        @Override
        public final Item eval(XPathContext context) throws XPathException {
            return BooleanValue.get(isTrue(context));
        }

        @Override
        public final double getNumber(XPathContext context) throws XPathException {
            return isTrue(context) ? 1 : 0;
        }
    }

    public static ScalarEvaluator of(Expression expression) {
        if (expression instanceof Provider provider && !Cardinality.allowsMany(expression.getCardinality())) {
            return provider.createScalarEvaluator();
        }
        if (expression instanceof Literal literal) {
            return new Constant(literal.getGroundedValue().head());
        }
        if (expression instanceof LocalVariableReference variable) {
            return new Variable(variable.getSlotNumber());
        }
        if (Cardinality.allowsMany(expression.getCardinality())) {
            return ofFirstItem(expression.makeElaborator().elaborateForPull());
        }
        ItemEvaluator item = expression.makeElaborator().elaborateForItem();
        return new ScalarEvaluator() {
            @Override
            public @Nullable Item eval(XPathContext context) throws XPathException {
                return item.eval(context);
            }
        };
    }

    static ScalarEvaluator ofFirstItem(PullEvaluator items) {
        return new ScalarEvaluator() {
            @Override
            public @Nullable Item eval(XPathContext context) throws XPathException {
                return items.iterate(context).next();
            }
        };
    }

    /** Returns the elaborator through which Saxon's own expressions call the evaluator of {@code expression}. */
    public static Elaborator createElaborator(Provider expression) {
        return new ItemElaborator() {
            private final Supplier<ScalarEvaluator> evaluator = SingletonSupplier.of(expression::createScalarEvaluator);

            @Override
            public ItemEvaluator elaborateForItem() {
                return evaluator.get();
            }

            @Override
            public BooleanEvaluator elaborateForBoolean() {
                return evaluator.get() instanceof OfBoolean condition ? condition::isTrue : super.elaborateForBoolean();
            }

            @Override
            public UnicodeStringEvaluator elaborateForUnicodeString(boolean emptyIfNone) {
                return evaluator.get() instanceof OfText text
                        ? text::getText
                        : super.elaborateForUnicodeString(emptyIfNone);
            }
        };
    }

    @Override
    public abstract @Nullable Item eval(XPathContext context) throws XPathException;

    /** As {@code number()}. */
    public double getNumber(XPathContext context) throws XPathException {
        return XPath1ValueConverter.toNumber(eval(context), context);
    }

    /** As {@code string()}. */
    public UnicodeString getText(XPathContext context) throws XPathException {
        return XPath1ValueConverter.toUnicodeString(eval(context), context);
    }

    /** Returns the value if it is known to be exactly one item. Otherwise returns null, and evaluates nothing. */
    @Nullable
    Item findSingleItem(XPathContext context) throws XPathException {
        return null;
    }

    private static final class Constant extends ScalarEvaluator {
        private final @Nullable Item item;

        Constant(@Nullable Item item) {
            this.item = item;
        }

        @Override
        public @Nullable Item eval(XPathContext context) {
            return item;
        }
    }

    private static final class Variable extends ScalarEvaluator {
        private final int slot;

        Variable(int slot) {
            this.slot = slot;
        }

        @Override
        public @Nullable Item eval(XPathContext context) throws XPathException {
            Sequence value = context.evaluateLocalVariable(slot);
            return value instanceof AtomicValue atomic ? atomic : value.head();
        }

        @Override
        public double getNumber(XPathContext context) throws XPathException {
            return XPath1ValueConverter.toNumber(eval(context), context);
        }

        @Override
        @Nullable
        Item findSingleItem(XPathContext context) {
            Sequence value = context.evaluateLocalVariable(slot);
            if (value instanceof AtomicValue atomic) {
                return atomic;
            }
            return value instanceof NodeInfo node ? node : null;
        }
    }
}
