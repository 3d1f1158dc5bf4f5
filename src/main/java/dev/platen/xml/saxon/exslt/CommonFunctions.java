package dev.platen.xml.saxon.exslt;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import dev.platen.xml.saxon.xpath1.XPath1TypeChecker;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StringLiteral;
import net.sf.saxon.om.Durability;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.type.Type;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.NumericValue;
import net.sf.saxon.value.TextFragmentValue;
import org.jspecify.annotations.Nullable;

/** EXSLT's {@code common} module. A result tree fragment is a document node already. */
final class CommonFunctions {

    static final FunctionDefinition NODE_SET = XPath1TypeChecker.TO_NODES;

    static final FunctionDefinition OBJECT_TYPE =
            FunctionDefinition.ofText("object-type", 1, 1, arguments -> getTypeName(arguments.getFirstItem(0)));

    private CommonFunctions() {}

    /**
     * {@code node-set($fragment)} has the same value as the fragment, so its {@code object-type} is decided statically.
     */
    static Expression createCall(FunctionDefinition function, Expression[] arguments) {
        return function.equals(OBJECT_TYPE) && NODE_SET.name().equals(arguments[0].getExpressionName())
                ? new StringLiteral("node-set")
                : function.createCall(arguments);
    }

    static String getTypeName(@Nullable Item item) {
        if (item instanceof NumericValue) {
            return "number";
        }
        if (item instanceof AtomicValue) {
            return item instanceof BooleanValue ? "boolean" : "string";
        }
        boolean fragment = item instanceof TextFragmentValue
                || (item instanceof NodeInfo node
                        && node.getNodeKind() == Type.DOCUMENT
                        && node.getTreeInfo().getDurability() == Durability.TEMPORARY);
        return fragment ? "RTF" : "node-set";
    }
}
