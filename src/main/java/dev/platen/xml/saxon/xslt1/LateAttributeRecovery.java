package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.ContextFreeWrapper;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PullElaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.instruct.AttributeCreator;
import net.sf.saxon.expr.instruct.Copy;
import net.sf.saxon.expr.instruct.CopyOf;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.UType;

/**
 * Ignores an attribute or namespace node that follows its element's children or has no parent element, as XSLT 1.0
 * allows. Also ignores a default namespace on an element that is in no namespace.
 */
final class LateAttributeRecovery extends UnaryExpression implements ContextFreeWrapper {

    private static final UType IN_START_TAG = UType.ATTRIBUTE.union(UType.NAMESPACE);

    LateAttributeRecovery(Expression instruction) {
        super(instruction);
    }

    /** Whether the instruction may add attributes, and if so adds nothing else. */
    static boolean canOccur(Expression instruction) {
        return instruction instanceof AttributeCreator
                || (instruction instanceof CopyOf copy
                        && IN_START_TAG.subsumes(copy.getSelect().getItemType().getUType()))
                || (instruction instanceof Copy
                        && instruction.getItemType().getUType().overlaps(IN_START_TAG));
    }

    @Override
    protected OperandRole getOperandRole() {
        return OperandRole.SAME_FOCUS_ACTION;
    }

    @Override
    public int getImplementationMethod() {
        return PROCESS_METHOD | ITERATE_METHOD;
    }

    @Override
    public boolean isInstruction() {
        return true;
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        return new LateAttributeRecovery(getBaseExpression().copy(rebindings));
    }

    @Override
    public SequenceIterator iterate(XPathContext context) throws XPathException {
        return getBaseExpression().iterate(context);
    }

    @Override
    public void process(Outputter output, XPathContext context) throws XPathException {
        dispatchTailCall(makeElaborator().elaborateForPush().processLeavingTail(output, context));
    }

    /**
     * The error codes are for a node after children, in a document node, on an element in no namespace, and at the top
     * level of a result. An error in the content of a copied element belongs to another instruction.
     */
    private void rethrowUnlessLate(XPathException failure, XPathContext context) throws XPathException {
        boolean addsAttributes = !(getBaseExpression() instanceof Copy)
                || IN_START_TAG.subsumes(UType.getUType(context.getContextItem()));
        if (!addsAttributes || !failure.hasErrorCode("XTDE0410", "XTDE0420", "XTDE0440", "SENR0001")) {
            throw failure;
        }
    }

    @Override
    public Elaborator getElaborator() {
        return new PullElaborator() {
            @Override
            public PullEvaluator elaborateForPull() {
                return getBaseExpression().makeElaborator().elaborateForPull();
            }

            @Override
            public PushEvaluator elaborateForPush() {
                PushEvaluator instruction = getBaseExpression().makeElaborator().elaborateForPush();
                return (output, context) -> {
                    try {
                        return instruction.processLeavingTail(output, context);
                    } catch (XPathException e) {
                        rethrowUnlessLate(e, context);
                    } catch (UncheckedXPathException e) {
                        rethrowUnlessLate(e.getXPathException(), context);
                    }
                    return null;
                };
            }
        };
    }
}
