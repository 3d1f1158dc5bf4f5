package dev.platen.xml.saxon;

import java.util.function.BiConsumer;
import net.sf.saxon.functions.CallableFunction;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.s9api.XdmEmptySequence;
import net.sf.saxon.s9api.XdmFunctionItem;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.type.SpecificFunctionType;
import net.sf.saxon.value.SequenceType;

/** Creates function items through which a stylesheet passes nodes to Java with their identity. */
public final class NodeCallback {

    private NodeCallback() {}

    /** Returns a function of two nodes. Its result is empty; the stylesheet must output it, or Saxon omits the call. */
    public static XdmFunctionItem createFunction(BiConsumer<XdmNode, XdmNode> callback) {
        return new XdmFunctionItem(new CallableFunction(
                (context, arguments) -> {
                    callback.accept(
                            new XdmNode((NodeInfo) arguments[0].head()), new XdmNode((NodeInfo) arguments[1].head()));
                    return XdmEmptySequence.getInstance().getUnderlyingValue();
                },
                new SpecificFunctionType(
                        new SequenceType[] {SequenceType.SINGLE_NODE, SequenceType.SINGLE_NODE},
                        SequenceType.OPTIONAL_NODE)));
    }
}
