package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.saxon.xpath1.CancellationCheckpoint;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.SuppliedParameterReference;
import net.sf.saxon.expr.elab.PushEvaluator;
import net.sf.saxon.expr.instruct.Actor;
import net.sf.saxon.expr.instruct.Block;
import net.sf.saxon.expr.instruct.LocalParam;
import net.sf.saxon.expr.instruct.NamedTemplate;
import net.sf.saxon.expr.instruct.ParameterSet;
import net.sf.saxon.expr.instruct.TailCall;
import net.sf.saxon.expr.instruct.WithParam;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.value.EmptySequence;
import org.jspecify.annotations.Nullable;

/** The parameters and instructions of a named template whose parameters a {@link DirectCallTemplate} may bind. */
final class NamedTemplateBody extends OptimizedInstruction {

    /** Tells the callee that its stack frame is filled. It has the names of the arguments, but not their values. */
    static final class BoundArguments extends ParameterSet {

        /** The ascending indexes of the callee's unbound parameters whose default is not a constant. */
        private final int[] computedIndexes;

        private BoundArguments(WithParam[] arguments, int[] computedIndexes) {
            super(arguments.length);
            for (WithParam argument : arguments) {
                put(argument.getVariableQName(), EmptySequence.INSTANCE, false);
            }
            this.computedIndexes = computedIndexes;
        }
    }

    private final List<LocalParam> parameters;
    private final List<Expression> instructions;

    private NamedTemplateBody(Block block, List<LocalParam> parameters, List<Expression> instructions) {
        super(block);
        this.parameters = parameters;
        this.instructions = instructions;
    }

    /** Applies if the template has parameters, and none of them is typed, required or a tunnel parameter. */
    static void insertInto(NamedTemplate template) {
        if (!(template.getBody() instanceof CancellationCheckpoint checkpoint)
                || !(checkpoint.getBaseExpression() instanceof Block block)) {
            return;
        }
        List<Expression> children =
                Stream.of(block.getOperanda()).map(Operand::getChildExpression).toList();
        List<LocalParam> parameters = children.stream()
                .takeWhile(child -> child instanceof LocalParam parameter && isPlain(parameter))
                .map(LocalParam.class::cast)
                .toList();
        List<Expression> instructions = children.subList(parameters.size(), children.size());
        if (!parameters.isEmpty()
                && instructions.stream()
                        .noneMatch(child -> ExpressionTool.contains(child, false, LocalParam.class::isInstance))) {
            checkpoint.setBaseExpression(new NamedTemplateBody(block, parameters, instructions));
        }
    }

    private static boolean isPlain(LocalParam parameter) {
        return !parameter.isTunnelParam()
                && !parameter.isRequiredParam()
                && !parameter.isImplicitlyRequiredParam()
                && (parameter.getConversion() == null
                        || parameter.getConversion() instanceof SuppliedParameterReference);
    }

    static @Nullable NamedTemplateBody find(Actor template) {
        return template.getBody() instanceof CancellationCheckpoint checkpoint
                        && checkpoint.getBaseExpression() instanceof NamedTemplateBody body
                ? body
                : null;
    }

    List<LocalParam> getParameters() {
        return parameters;
    }

    /** Elaborates no default, because one may contain the call that is being elaborated. */
    BoundArguments createBoundArguments(WithParam[] arguments, List<LocalParam> computedParameters) {
        return new BoundArguments(
                arguments,
                computedParameters.stream().mapToInt(parameters::indexOf).toArray());
    }

    private static PushEvaluator[] elaborateAll(List<? extends Expression> expressions) {
        return expressions.stream()
                .map(expression -> expression.makeElaborator().elaborateForPush())
                .toArray(PushEvaluator[]::new);
    }

    @Override
    PushEvaluator createPushEvaluator() {
        PushEvaluator[] parameterEvaluators = elaborateAll(parameters);
        int[] allIndexes = IntStream.range(0, parameters.size()).toArray();
        PushEvaluator[] steps = elaborateAll(instructions);
        return (output, context) -> {
            for (int index :
                    context.getLocalParameters() instanceof BoundArguments bound ? bound.computedIndexes : allIndexes) {
                parameterEvaluators[index].processLeavingTail(output, context);
            }
            TailCall tail = null;
            for (PushEvaluator step : steps) {
                dispatchTailCall(tail);
                tail = step.processLeavingTail(output, context);
            }
            return tail;
        };
    }
}
