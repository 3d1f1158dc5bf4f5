package dev.platen.xml.saxon.optimizer;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.LocalVariableReference;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.elab.SequenceEvaluator;
import net.sf.saxon.expr.instruct.Actor;
import net.sf.saxon.expr.instruct.CallTemplate;
import net.sf.saxon.expr.instruct.Instruction;
import net.sf.saxon.expr.instruct.LocalParam;
import net.sf.saxon.expr.instruct.NamedTemplate;
import net.sf.saxon.expr.instruct.ParameterSet;
import net.sf.saxon.expr.instruct.WithParam;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.Closure;

/**
 * {@code xsl:call-template} that writes its arguments into the callee's stack frame. Saxon collects them in a list,
 * which each {@code xsl:param} then searches by name.
 */
final class DirectCallTemplate extends OptimizedInstruction {

    private final CallTemplate instruction;

    DirectCallTemplate(CallTemplate instruction) {
        super(instruction);
        this.instruction = instruction;
    }

    @Override
    PushEvaluator createPushEvaluator() {
        Actor template = instruction.getTarget().getActor();
        NamedTemplateBody body = NamedTemplateBody.find(template);
        // The target of a call is not fixed if another package may override it.
        if (body == null || instruction.getFixedTarget() == null || instruction.getBindingSlot() < 0) {
            return instruction.makeElaborator().elaborateForPush();
        }
        Map<StructuredQName, LocalParam> unbound = new LinkedHashMap<>();
        body.getParameters().forEach(parameter -> unbound.put(parameter.getVariableQName(), parameter));
        List<Argument> arguments = new ArrayList<>();
        for (WithParam argument : instruction.getActualParams()) {
            LocalParam parameter = unbound.remove(argument.getVariableQName());
            if (parameter == null) {
                return instruction.makeElaborator().elaborateForPush();
            }
            arguments.add(Argument.of(argument, parameter.getSlotNumber()));
        }
        Sequence[] constants = new Sequence[template.getStackFrameMap().getNumberOfVariables()];
        List<LocalParam> computedParameters = new ArrayList<>();
        for (LocalParam parameter : unbound.values()) {
            if (parameter.getSelectExpression() instanceof Literal constant) {
                constants[parameter.getSlotNumber()] = constant.getGroundedValue();
            } else {
                computedParameters.add(parameter);
            }
        }
        return createCall(
                arguments.toArray(Argument[]::new),
                constants,
                body.createBoundArguments(instruction.getActualParams(), computedParameters));
    }

    /** {@code callerSlot} is the slot of a local variable that is passed unchanged, else -1. */
    private record Argument(int calleeSlot, int callerSlot, SequenceEvaluator evaluator) {

        static Argument of(WithParam argument, int calleeSlot) {
            Expression select = argument.getSelectExpression();
            return new Argument(
                    calleeSlot,
                    select instanceof LocalVariableReference variable ? variable.getSlotNumber() : -1,
                    requireNonNullElse(EagerEvaluation.findEvaluator(select), argument::getSelectValue));
        }

        /** Evaluates a lazy variable, or an {@code xsl:try} in the callee would catch its error. */
        Sequence evaluate(XPathContext caller) throws XPathException {
            if (callerSlot < 0) {
                return evaluator.evaluate(caller);
            }
            Sequence value = caller.evaluateLocalVariable(callerSlot);
            return value instanceof Closure ? value.materialize() : value;
        }
    }

    private PushEvaluator createCall(Argument[] arguments, Sequence[] constants, ParameterSet boundArguments) {
        int bindingSlot = instruction.getBindingSlot();
        boolean isTailCall = instruction.usesTailRecursion();
        return (output, caller) -> {
            Sequence[] slots = constants.clone();
            for (Argument argument : arguments) {
                slots[argument.calleeSlot] = argument.evaluate(caller);
            }
            Component target = caller.getTargetComponent(bindingSlot);
            NamedTemplate template = (NamedTemplate) target.getActor();
            XPathContextMajor context = caller.newContext();
            context.setCurrentComponent(target);
            context.setOrigin(instruction);
            context.setStackFrame(template.getStackFrameMap(), slots);
            context.setLocalParameters(boundArguments);
            context.setTunnelParameters(Instruction.assembleTunnelParams(caller, instruction.getTunnelParams()));
            context.setCurrentMergeGroupIterator(null);
            if (isTailCall) {
                context.setCaller(caller.getMajorContext().getCaller());
                // A lazy argument references the caller's frame, which would retain the arguments of all earlier calls.
                Arrays.fill(caller.getStackFrame().getStackFrameValues(), null);
                return () -> template.expand(output, context);
            }
            try {
                dispatchTailCall(template.expand(output, context));
                return null;
            } catch (StackOverflowError e) {
                throw new XPathException.StackOverflow("too many nested templates", "SXLM0001", getLocation())
                        .withXPathContext(caller);
            }
        };
    }
}
