package dev.platen.xml.saxon;

import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.functions.SystemFunction;
import net.sf.saxon.functions.Trace;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/** {@code trace()}, reported like an {@code xsl:message}. Saxon's prints only a node's path, to standard error. */
final class TraceFunction extends Trace {

    /** Retained because Saxon sets its location after {@link #makeFunctionCall} returns. */
    private @Nullable Expression call;

    TraceFunction(SystemFunction original) {
        setDetails(original.getDetails());
        setArity(original.getArity());
    }

    @Override
    public Expression makeFunctionCall(Expression... arguments) {
        call = super.makeFunctionCall(arguments);
        return call;
    }

    @Override
    public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
        if (!(context.getController() instanceof StylesheetStepXsltController step)) {
            return super.call(context, arguments);
        }
        GroundedValue value = arguments[0].materialize();
        Item label = arguments.length > 1 ? arguments[1].head() : null;
        step.reportMessage(
                call == null ? null : call.getLocation(),
                (label == null ? "trace" : label.getStringValue()) + ": "
                        + step.createValueFormatter().formatValue(XdmValue.wrap(value)));
        return value;
    }
}
