package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.optimizer.StableDocumentOrder;
import dev.platen.xml.saxon.xpath1.CurrentNode;
import dev.platen.xml.saxon.xpath1.FunctionArguments;
import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.XPath1ValueConverter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleBinaryOperator;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StaticContext;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.FocusIterator;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.ListIterator;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.SequenceExtent;

/** EXSLT's {@code dynamic} module. The last argument of each function is an expression, as a string. */
final class DynamicFunctions {

    @FunctionalInterface
    interface Body {
        Sequence call(FunctionArguments callArguments, PullEvaluator expression) throws XPathException;
    }

    record EvaluatingFunction(String name, int arity, Body body) {

        Expression createCall(Expression[] explicitArguments, StaticContext staticContext) throws XPathException {
            List<Expression> arguments = new ArrayList<>(List.of(explicitArguments));
            Map<StructuredQName, Integer> variables = new HashMap<>();
            for (StructuredQName variable : DynamicScope.findVariables(staticContext)) {
                variables.put(variable, arguments.size());
                arguments.add(staticContext.bindVariable(variable));
            }
            arguments.add(CurrentNode.bindCall(staticContext));
            FunctionDefinition.Body evaluate = callArguments -> {
                callArguments.throwIfCancelled();
                return body.call(
                        callArguments,
                        new DynamicScope(staticContext, variables, callArguments)
                                .compile(callArguments.getString(arity - 1)));
            };
            return FunctionDefinition.ofAny(name, arity, arity, evaluate).createFocusDependentCall(arguments);
        }
    }

    static final EvaluatingFunction EVALUATE = new EvaluatingFunction(
            "evaluate",
            1,
            (callArguments, expression) ->
                    SequenceTool.toGroundedValue(expression.iterate(callArguments.getContext())));

    static final List<EvaluatingFunction> ALL = List.of(
            EVALUATE,
            new EvaluatingFunction("map", 2, DynamicFunctions::evaluateMap),
            new EvaluatingFunction("closure", 2, DynamicFunctions::evaluateClosure),
            defineReduction("sum", Double::sum, 0),
            defineReduction("min", Math::min, Double.NaN),
            defineReduction("max", Math::max, Double.NaN));

    private DynamicFunctions() {}

    private static EvaluatingFunction defineReduction(String name, DoubleBinaryOperator combine, double emptyResult) {
        return new EvaluatingFunction(
                name,
                2,
                (callArguments, expression) ->
                        new DoubleValue(evaluateForEach(callArguments.getNodes(0), callArguments, expression).stream()
                                .mapToDouble(value -> XPath1ValueConverter.toNumber(value.head()))
                                .reduce(combine)
                                .orElse(emptyResult)));
    }

    /** A value that is not a node-set becomes an element named for its type. */
    private static Sequence evaluateMap(FunctionArguments callArguments, PullEvaluator expression)
            throws XPathException {
        Set<NodeInfo> nodes = createNodeSet(callArguments.getContext());
        NodeListBuilder wrapped = new NodeListBuilder(callArguments.getContext());
        for (GroundedValue value : evaluateForEach(callArguments.getNodes(0), callArguments, expression)) {
            if (value.head() instanceof AtomicValue atomic) {
                boolean isFalse = atomic instanceof BooleanValue booleanValue && !booleanValue.getBooleanValue();
                wrapped.addElement(
                        new FingerprintedQName(
                                "exsl",
                                NamespaceUri.of(ExsltFunctionLibrary.COMMON),
                                CommonFunctions.getTypeName(atomic)),
                        isFalse ? "" : XPath1ValueConverter.toText(atomic).getStringValue());
            } else {
                value.asIterable().forEach(node -> nodes.add((NodeInfo) node));
            }
        }
        nodes.addAll(wrapped.build());
        return SequenceExtent.makeSequenceExtent(List.copyOf(nodes));
    }

    private static Sequence evaluateClosure(FunctionArguments callArguments, PullEvaluator expression)
            throws XPathException {
        Set<NodeInfo> closure = createNodeSet(callArguments.getContext());
        for (List<NodeInfo> frontier = callArguments.getNodes(0); !frontier.isEmpty(); ) {
            Set<NodeInfo> newNodes = createNodeSet(callArguments.getContext());
            for (GroundedValue value : evaluateForEach(frontier, callArguments, expression)) {
                for (Item item : value.asIterable()) {
                    if (item instanceof NodeInfo node && closure.add(node)) {
                        newNodes.add(node);
                    }
                }
            }
            frontier = List.copyOf(newNodes);
        }
        return SequenceExtent.makeSequenceExtent(List.copyOf(closure));
    }

    private static Set<NodeInfo> createNodeSet(XPathContext context) {
        // TreeSet passes the new node first. Swapping the arguments ranks a new tree after those already in the set.
        return new TreeSet<>((added, present) -> -StableDocumentOrder.compare(present, added, context));
    }

    private static List<GroundedValue> evaluateForEach(
            List<NodeInfo> nodes, FunctionArguments callArguments, PullEvaluator expression) throws XPathException {
        XPathContext context = callArguments.getContext().newMinorContext();
        FocusIterator focus = context.trackFocus(new ListIterator.Of<>(nodes));
        List<GroundedValue> values = new ArrayList<>();
        while (focus.next() != null) {
            callArguments.throwIfCancelled();
            values.add(SequenceTool.toGroundedValue(expression.iterate(context)));
        }
        return values;
    }
}
