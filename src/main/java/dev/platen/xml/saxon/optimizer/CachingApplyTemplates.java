package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.instruct.ApplyTemplates;
import net.sf.saxon.expr.instruct.Instruction;
import net.sf.saxon.expr.instruct.ParameterSet;
import net.sf.saxon.expr.instruct.TailCall;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.EmptyIterator;

/** {@code xsl:apply-templates} through the {@link TemplateDispatcher} of its mode, if that has one. */
final class CachingApplyTemplates extends OptimizedInstruction {

    private final ApplyTemplates instruction;

    private CachingApplyTemplates(ApplyTemplates instruction) {
        super(instruction);
        this.instruction = instruction;
    }

    /**
     * Saxon defers a tail call so that the stack does not grow. One that selects children or attributes need not be
     * deferred: the document's depth limits the nesting, and it passes on the tail call of its last item.
     */
    static Expression optimize(ApplyTemplates instruction) {
        boolean hasUnlimitedDepth = instruction.useTailRecursion()
                && !(instruction.getSelect() instanceof FastAxisStep step && step.isDownward());
        return hasUnlimitedDepth || instruction.getSeparatorExpression() != null
                ? instruction
                : new CachingApplyTemplates(instruction);
    }

    @Override
    PushEvaluator createPushEvaluator() {
        PullEvaluator select = createPullEvaluator(instruction.getSelect());
        PushEvaluator fallback = instruction.makeElaborator().elaborateForPush();
        Location location = instruction.getLocation();
        boolean isTailCall = instruction.useTailRecursion();
        return (output, caller) -> {
            Component.M mode = instruction.getTargetMode(caller);
            if (!(mode.getActor().getBuiltInRuleSet() instanceof TemplateDispatcher dispatcher)) {
                return fallback.processLeavingTail(output, caller);
            }
            SequenceIterator items = select.iterate(caller);
            if (items instanceof EmptyIterator) {
                return null;
            }
            ParameterSet parameters = Instruction.assembleParams(caller, instruction.getActualParams());
            ParameterSet tunnelParameters = Instruction.assembleTunnelParams(caller, instruction.getTunnelParams());
            XPathContextMajor context = caller.newContext();
            context.setCurrentMode(mode);
            context.setOrigin(instruction);
            if (isTailCall) {
                context.setCaller(caller.getMajorContext().getCaller());
            }
            try {
                TailCall tail =
                        dispatcher.applyTemplates(items, parameters, tunnelParameters, output, context, location);
                if (isTailCall) {
                    return tail;
                }
                dispatchTailCall(tail);
                return null;
            } catch (StackOverflowError e) {
                throw new XPathException.StackOverflow("too many nested templates", "SXLM0001", location);
            }
        };
    }
}
