package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.ScalarEvaluator;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.VariableReference;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemElaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.instruct.ValueOf;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.UType;

/** {@code xsl:value-of} and literal text, written in one call. Saxon streams each through a new outputter. */
final class DirectValueOf extends OptimizedInstruction {

    private final ValueOf instruction;

    private DirectValueOf(ValueOf instruction) {
        super(instruction);
        this.instruction = instruction;
    }

    /** A system function such as {@code string-join()} is not replaced, because it may stream a large result. */
    static Expression optimize(ValueOf instruction) {
        Expression select = instruction.getSelect();
        boolean isSimple = select instanceof Literal
                || select instanceof VariableReference
                || select instanceof ScalarEvaluator.Provider;
        return isSimple
                        && UType.STRING.subsumes(select.getItemType().getUType())
                        && instruction.getCardinality() == StaticProperty.EXACTLY_ONE
                ? new DirectValueOf(instruction)
                : instruction;
    }

    /** Saxon creates a single text node without collecting it. */
    @Override
    public Elaborator getElaborator() {
        return new ItemElaborator() {
            @Override
            public PushEvaluator elaborateForPush() {
                return createPushEvaluator();
            }

            @Override
            public ItemEvaluator elaborateForItem() {
                return instruction.makeElaborator().elaborateForItem();
            }
        };
    }

    @Override
    PushEvaluator createPushEvaluator() {
        ScalarEvaluator select = ScalarEvaluator.of(instruction.getSelect());
        Location location = instruction.getLocation();
        int options = instruction.getOptions();
        return (output, context) -> {
            try {
                output.characters(select.getText(context), location, options);
                return null;
            } catch (XPathException e) {
                throw e.maybeWithLocation(instruction.getSelect().getLocation());
            }
        };
    }
}
