package dev.platen.xml.saxon.optimizer;

import dev.platen.xml.QualifiedNames;
import dev.platen.xml.saxon.xpath1.ScalarEvaluator;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.elab.Elaborator;
import net.sf.saxon.expr.elab.ItemEvaluator;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.str.EmptyUnicodeString;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;

/** {@code name()} through {@link QualifiedNames}. Saxon concatenates the prefix and the local name on each call. */
final class CachedNodeName extends OptimizedExpression implements ScalarEvaluator.Provider {

    private final SystemFunctionCall call;

    CachedNodeName(SystemFunctionCall call) {
        super(call);
        this.call = call;
    }

    @Override
    public Elaborator getElaborator() {
        return ScalarEvaluator.createElaborator(this);
    }

    @Override
    public ScalarEvaluator createScalarEvaluator() {
        ItemEvaluator argument = call.getArg(0).makeElaborator().elaborateForItem();
        return new ScalarEvaluator.OfText() {
            @Override
            public UnicodeString getText(XPathContext context) throws XPathException {
                NodeInfo node = (NodeInfo) argument.eval(context);
                return node == null
                        ? EmptyUnicodeString.getInstance()
                        : ShortStrings.wrap(QualifiedNames.joinName(node.getPrefix(), node.getLocalPart()));
            }
        };
    }
}
