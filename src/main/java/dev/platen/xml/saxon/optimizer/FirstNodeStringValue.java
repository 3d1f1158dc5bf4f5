package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.ScalarEvaluator;
import dev.platen.xml.saxon.xpath1.XPath1ValueConverter;
import net.sf.saxon.expr.AtomicSequenceConverter;
import net.sf.saxon.expr.Atomizer;
import net.sf.saxon.expr.AttributeGetter;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.FirstItemExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.elab.StringElaborator;
import net.sf.saxon.expr.elab.StringEvaluator;
import net.sf.saxon.expr.elab.UnicodeStringEvaluator;
import net.sf.saxon.om.Item;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.UType;
import net.sf.saxon.value.Cardinality;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * The string value of the first node of a sequence, as in {@code <xsl:value-of select="name"/>}. Saxon uses four
 * iterators and two conversions for this.
 */
final class FirstNodeStringValue extends OptimizedExpression implements ScalarEvaluator.Provider {

    private final Expression nodes;

    private FirstNodeStringValue(Expression original, Expression nodes) {
        super(original);
        this.nodes = nodes;
    }

    static Expression optimize(AtomicSequenceConverter conversion) {
        if (!conversion.getItemType().equals(BuiltInAtomicType.STRING)) {
            return conversion;
        }
        Expression atomized = conversion.getBaseExpression();
        if (atomized instanceof AttributeGetter) {
            return new FirstNodeStringValue(conversion, atomized);
        }
        Expression sequence = atomized instanceof FirstItemExpression first ? first.getBaseExpression() : atomized;
        return !Cardinality.allowsMany(atomized.getCardinality())
                        && sequence instanceof Atomizer atomizer
                        && UType.XNODE.subsumes(
                                atomizer.getBaseExpression().getItemType().getUType())
                ? new FirstNodeStringValue(conversion, atomizer.getBaseExpression())
                : conversion;
    }

    @Override
    public ScalarEvaluator createScalarEvaluator() {
        ScalarEvaluator firstNode = ScalarEvaluator.of(nodes);
        return new ScalarEvaluator() {
            @Override
            public @Nullable Item eval(XPathContext context) throws XPathException {
                Item first = firstNode.eval(context);
                return first == null ? null : new StringValue(first.getUnicodeStringValue());
            }

            @Override
            public UnicodeString getText(XPathContext context) throws XPathException {
                return firstNode.getText(context);
            }
        };
    }

    @Override
    public Elaborator getElaborator() {
        return new StringElaborator() {
            @Override
            public UnicodeStringEvaluator elaborateForUnicodeString(boolean emptyIfNone) {
                PullEvaluator items = createPullEvaluator(nodes);
                return context -> {
                    Item first = items.iterate(context).next();
                    return first == null ? handleNullUnicodeString(emptyIfNone) : first.getUnicodeStringValue();
                };
            }

            @Override
            public StringEvaluator elaborateForString(boolean emptyIfNone) {
                if (nodes instanceof AttributeGetter) {
                    return nodes.makeElaborator().elaborateForString(emptyIfNone);
                }
                PullEvaluator items = createPullEvaluator(nodes);
                return context -> {
                    Item first = items.iterate(context).next();
                    return first == null ? handleNullString(emptyIfNone) : XPath1ValueConverter.getStringValue(first);
                };
            }
        };
    }
}
