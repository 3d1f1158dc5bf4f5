package dev.platen.xml.saxon.xpath1;

import java.util.List;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.StaticProperty;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.PullElaborator;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.parser.ContextItemStaticInfo;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.expr.parser.ExpressionVisitor;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trace.ExpressionPresenter;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.ItemType;
import net.sf.saxon.value.Cardinality;
import net.sf.saxon.value.SequenceType;
import org.jspecify.annotations.Nullable;

/** A call of a {@link FunctionDefinition}, as a node in Saxon's expression tree. */
final class FunctionCallExpression extends Expression implements ScalarEvaluator.Provider {

    private final FunctionDefinition definition;
    private final int dependencies;
    private final List<Operand> operands;

    /** For callers that do not elaborate. A benign race: any thread's value is correct. */
    private volatile @Nullable PullEvaluator cachedEvaluator;

    FunctionCallExpression(FunctionDefinition definition, int dependencies, List<Expression> arguments) {
        this.definition = definition;
        this.dependencies = dependencies;
        this.operands = arguments.stream()
                .map(argument -> new Operand(this, argument, OperandRole.NAVIGATE))
                .toList();
        if (!arguments.isEmpty()) {
            ExpressionTool.copyLocationInfo(arguments.get(0), this);
        }
    }

    private List<Expression> getArgumentExpressions() {
        return operands.stream().map(Operand::getChildExpression).toList();
    }

    @Override
    public Iterable<Operand> operands() {
        return operands;
    }

    @Override
    public Expression typeCheck(ExpressionVisitor visitor, ContextItemStaticInfo focus) throws XPathException {
        typeCheckChildren(visitor, focus);
        List<Expression> arguments = getArgumentExpressions();
        Expression simplified = definition.shortcut().simplify(arguments);
        if (simplified == null) {
            return this;
        }
        if (arguments.stream().anyMatch(argument -> argument.isIdentical(simplified))) {
            return simplified;
        }
        ExpressionTool.copyLocationInfo(this, simplified);
        simplified.setRetainedStaticContext(getRetainedStaticContext());
        return simplified.typeCheck(visitor, focus);
    }

    @Override
    public ItemType getItemType() {
        return definition.result().getPrimaryType();
    }

    @Override
    protected int computeCardinality() {
        return definition.result().getCardinality();
    }

    @Override
    public int getIntrinsicDependencies() {
        return dependencies;
    }

    @Override
    protected int computeSpecialProperties() {
        if (getItemType().isPlainType()) {
            return StaticProperty.NO_NODES_NEWLY_CREATED;
        }
        return definition.result().equals(SequenceType.NODE_SEQUENCE) ? StaticProperty.ORDERED_NODESET : 0;
    }

    @Override
    public int getImplementationMethod() {
        return Cardinality.allowsMany(getCardinality()) ? ITERATE_METHOD : EVALUATE_METHOD;
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        FunctionCallExpression copy = new FunctionCallExpression(
                definition,
                dependencies,
                getArgumentExpressions().stream()
                        .map(argument -> argument.copy(rebindings))
                        .toList());
        ExpressionTool.copyLocationInfo(this, copy);
        return copy;
    }

    @Override
    public String getExpressionName() {
        return definition.name();
    }

    @Override
    public void export(ExpressionPresenter out) throws XPathException {
        out.startElement("call", this);
        out.emitAttribute("name", definition.name());
        for (Expression argument : getArgumentExpressions()) {
            argument.export(out);
        }
        out.endElement();
    }

    boolean isOperator() {
        return definition.implementation() instanceof FunctionDefinition.Operator;
    }

    private List<FunctionArguments.Evaluator> createArgumentEvaluators() {
        return getArgumentExpressions().stream()
                .map(FunctionArguments.Evaluator::of)
                .toList();
    }

    private Sequence callBody(List<FunctionArguments.Evaluator> arguments, XPathContext context) throws XPathException {
        try {
            return ((FunctionDefinition.Body) definition.implementation())
                    .call(new FunctionArguments(definition.name(), arguments, context));
        } catch (XPathException e) {
            throw locateError(e, this);
        } catch (UncheckedXPathException e) {
            throw locateError(e.getXPathException(), this);
        }
    }

    /**
     * Adds the location of {@code source}, and an error code if there is none. Saxon's patterns throw a
     * NullPointerException on an error without a code, and treat every code except XTDE0640 as a mismatch.
     */
    static XPathException locateError(XPathException error, Expression source) {
        error.maybeSetErrorCode("XTDE0640");
        return error.maybeWithLocation(source.getLocation());
    }

    @Override
    public SequenceIterator iterate(XPathContext context) throws XPathException {
        PullEvaluator evaluator = cachedEvaluator;
        if (evaluator == null) {
            evaluator = makeElaborator().elaborateForPull();
            cachedEvaluator = evaluator;
        }
        return evaluator.iterate(context);
    }

    @Override
    public @Nullable Item evaluateItem(XPathContext context) throws XPathException {
        return iterate(context).next();
    }

    @Override
    public ScalarEvaluator createScalarEvaluator() {
        if (definition.implementation() instanceof FunctionDefinition.Operator operator) {
            return operator.createEvaluator(getArgumentExpressions());
        }
        List<FunctionArguments.Evaluator> arguments = createArgumentEvaluators();
        return new ScalarEvaluator() {
            @Override
            public @Nullable Item eval(XPathContext context) throws XPathException {
                return callBody(arguments, context).head();
            }
        };
    }

    @Override
    public Elaborator getElaborator() {
        if (!Cardinality.allowsMany(getCardinality())) {
            return ScalarEvaluator.createElaborator(this);
        }
        return new PullElaborator() {
            @Override
            public PullEvaluator elaborateForPull() {
                List<FunctionArguments.Evaluator> arguments = createArgumentEvaluators();
                return context -> callBody(arguments, context).iterate();
            }
        };
    }
}
