package dev.platen.xml.saxon.xpath1;

import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.LocalVariableReference;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.PullEvaluator;
import net.sf.saxon.expr.parser.ExpressionTool;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.SingletonIterator;
import net.sf.saxon.value.Cardinality;
import net.sf.saxon.value.NumericValue;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/** The arguments of one call. Each is evaluated on access, and converted by the rules of XPath 1.0. */
public final class FunctionArguments {

    /** Two evaluators of one argument, because most functions need only its first item. */
    record Evaluator(ScalarEvaluator first, PullEvaluator all) {

        static Evaluator of(Expression argument) {
            if (!Cardinality.allowsMany(argument.getCardinality())) {
                ScalarEvaluator item = ScalarEvaluator.of(argument);
                return new Evaluator(item, context -> SingletonIterator.makeIterator(item.eval(context)));
            }
            PullEvaluator all = argument.makeElaborator().elaborateForPull();
            return new Evaluator(
                    argument instanceof LocalVariableReference
                            ? ScalarEvaluator.of(argument)
                            : ScalarEvaluator.ofFirstItem(all),
                    all);
        }
    }

    private final String functionName;
    private final List<Evaluator> evaluators;
    private final XPathContext context;

    FunctionArguments(String functionName, List<Evaluator> evaluators, XPathContext context) {
        this.functionName = functionName;
        this.evaluators = evaluators;
        this.context = context;
    }

    public int getCount() {
        return evaluators.size();
    }

    public XPathContext getContext() {
        return context;
    }

    public @Nullable Item getFirstItem(int index) throws XPathException {
        return evaluators.get(index).first().eval(context);
    }

    public SequenceIterator getItems(int index) throws XPathException {
        return evaluators.get(index).all().iterate(context);
    }

    public GroundedValue getValue(int index) throws XPathException {
        return SequenceTool.toGroundedValue(getItems(index));
    }

    public String getString(int index) throws XPathException {
        Item first = getFirstItem(index);
        return XPath1ValueConverter.getStringValue(
                first == null || first instanceof NumericValue ? toText(first) : first);
    }

    /** Returns {@code defaultValue} if the optional argument at {@code index} is absent. */
    public String getString(int index, String defaultValue) throws XPathException {
        return index < getCount() ? getString(index) : defaultValue;
    }

    public double getNumber(int index) throws XPathException {
        return evaluators.get(index).first().getNumber(context);
    }

    /** Converts {@code item} as {@code string()} does in the running stylesheet. */
    StringValue toText(@Nullable Item item) {
        return new StringValue(XPath1ValueConverter.toUnicodeString(item, context));
    }

    /** Converts {@code item} as {@code number()} does in the running stylesheet. */
    public double toNumber(@Nullable Item item) {
        return XPath1ValueConverter.toNumber(item, context);
    }

    public boolean isTrue(int index) throws XPathException {
        return ExpressionTool.effectiveBooleanValue(getItems(index));
    }

    public List<NodeInfo> getNodes(int index) throws XPathException {
        List<NodeInfo> nodes = new ArrayList<>();
        SequenceIterator items = getItems(index);
        for (Item item = items.next(); item != null; item = items.next()) {
            if (!(item instanceof NodeInfo node)) {
                throw createException("needs a node-set as argument " + (index + 1));
            }
            nodes.add(node);
        }
        return nodes;
    }

    /** Creates an error whose message is the function's name followed by {@code reason}. */
    public XPathException createException(String reason) {
        return new XPathException(functionName + "() " + reason);
    }

    /** Call this in each iteration of a loop that may take much longer than evaluating the arguments. */
    public void throwIfCancelled() throws XPathException {
        throwIfCancelled(context);
    }

    static void throwIfCancelled(XPathContext context) throws XPathException {
        if (context.getController() instanceof TransformationState state && state.isCancelled()) {
            throw new XPathException("the render was stopped here, at its time limit");
        }
    }
}
