package dev.platen.xml.saxon.optimizer;

import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.expr.Callable;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.functions.Innermost;
import net.sf.saxon.functions.Outermost;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.SequenceExtent;

/** {@code innermost()} and {@code outermost()}, with their results in the {@link StableDocumentOrder}. */
final class AncestryFilters {

    private AncestryFilters() {}

    static final class InnermostInTreeOrder extends Innermost {
        @Override
        public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
            return applyFilter(super::call, arguments[0], context);
        }
    }

    static final class OutermostInTreeOrder extends Outermost {
        @Override
        public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
            return applyFilter(super::call, arguments[0], context);
        }
    }

    /** The first sort ranks the trees in the order of {@code nodes}. The second undoes Saxon's order by load time. */
    private static Sequence applyFilter(Callable filter, Sequence nodes, XPathContext context) throws XPathException {
        return sortNodes(filter.call(context, new Sequence[] {sortNodes(nodes, context)}), context);
    }

    private static GroundedValue sortNodes(Sequence sequence, XPathContext context) throws XPathException {
        List<NodeInfo> nodes = new ArrayList<>();
        sequence.materialize().asIterable().forEach(item -> nodes.add((NodeInfo) item));
        return SequenceExtent.makeSequenceExtent(StableDocumentOrder.sort(nodes, context));
    }
}
