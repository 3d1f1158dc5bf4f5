package dev.platen.xml.saxon.xslt1;

import dev.platen.xml.saxon.xpath1.ContextFreeWrapper;
import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.OperandRole;
import net.sf.saxon.expr.UnaryExpression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.instruct.NumberInstruction;
import net.sf.saxon.expr.parser.RebindingMap;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.pattern.Pattern;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.iter.ListIterator;
import net.sf.saxon.tree.util.Navigator;
import net.sf.saxon.value.Int64Value;

/**
 * Evaluates an {@code xsl:number} of level single or multiple that has {@code from}. In XSLT 1.0 the node that matches
 * {@code from} is not counted, and if none matches, all ancestors are.
 */
final class NumberFromExpression extends UnaryExpression implements ContextFreeWrapper {

    NumberFromExpression(Expression instruction) {
        super(instruction);
    }

    @Override
    public SequenceIterator iterate(XPathContext context) throws XPathException {
        if (!(getBaseExpression() instanceof NumberInstruction instruction)
                || !(context.getContextItem() instanceof NodeInfo start)) {
            return getBaseExpression().iterate(context);
        }
        Pattern count = instruction.getCount();
        List<Int64Value> numbers = new ArrayList<>();
        for (NodeInfo node = start;
                node != null && !instruction.getFrom().matchesItem(node, context);
                node = (NodeInfo) node.getParent()) {
            if (count == null ? hasSameKindAndName(start, node) : count.matchesItem(node, context)) {
                numbers.add(0, Int64Value.makeIntegerValue(Navigator.getNumberSingle(node, count, null, context)));
                if (instruction.getLevel() != NumberInstruction.MULTI) {
                    break;
                }
            }
        }
        return new ListIterator.Of<>(numbers);
    }

    private static boolean hasSameKindAndName(NodeInfo left, NodeInfo right) {
        return left.getNodeKind() == right.getNodeKind() && Navigator.haveSameName(left, right);
    }

    @Override
    protected OperandRole getOperandRole() {
        return OperandRole.SAME_FOCUS_ACTION;
    }

    @Override
    public int getImplementationMethod() {
        return ITERATE_METHOD;
    }

    @Override
    public Expression copy(RebindingMap rebindings) {
        return new NumberFromExpression(getBaseExpression().copy(rebindings));
    }
}
