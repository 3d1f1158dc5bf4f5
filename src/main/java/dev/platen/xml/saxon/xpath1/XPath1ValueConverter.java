package dev.platen.xml.saxon.xpath1;

import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.pattern.nodetest.AnyGNode;
import net.sf.saxon.str.BMPString;
import net.sf.saxon.str.EmptyUnicodeString;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.tree.tiny.TinyAttributeImpl;
import net.sf.saxon.tree.util.Orphan;
import net.sf.saxon.type.Type;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.Int64Value;
import net.sf.saxon.value.NumericValue;
import net.sf.saxon.value.StringValue;
import net.sf.saxon.value.TextFragmentValue;
import org.jspecify.annotations.Nullable;

/**
 * The conversions of {@code string()} and {@code number()}. Each takes the value's first item, or null if it is empty.
 */
public final class XPath1ValueConverter {

    private XPath1ValueConverter() {}

    public static StringValue toText(@Nullable Item item) {
        if (item instanceof NumericValue number) {
            return StringValue.bmp(XPath1NumberConverter.toText(number.getDoubleValue()));
        }
        return item == null ? StringValue.EMPTY_STRING : new StringValue(item.getUnicodeStringValue());
    }

    /** As {@code string()} does in the stylesheet that {@code context} runs. */
    static UnicodeString toUnicodeString(@Nullable Item item, XPathContext context) {
        if (item instanceof StringValue text) {
            return text.getUnicodeStringValue();
        }
        if (item instanceof NumericValue number) {
            double value = number.getDoubleValue();
            return BMPString.of(
                    isForBrowser(context)
                            ? XPath1NumberConverter.toTextWithExponent(value)
                            : XPath1NumberConverter.toText(value));
        }
        return item == null ? EmptyUnicodeString.getInstance() : item.getUnicodeStringValue();
    }

    /** As {@code number()} does in the stylesheet that {@code context} runs. */
    static double toNumber(@Nullable Item item, XPathContext context) {
        if (item instanceof DoubleValue number) {
            return number.getDoubleValue();
        }
        if (item instanceof Int64Value integer) {
            return integer.getDoubleValue();
        }
        double number = toNumber(item);
        return Double.isNaN(number) && item != null && isForBrowser(context)
                ? XPath1NumberConverter.parseWithExponent(item.getStringValue())
                : number;
    }

    private static boolean isForBrowser(XPathContext context) {
        return context.getController() instanceof TransformationState state && state.isForBrowser();
    }

    /** As {@link Item#getStringValue}, which would copy an attribute's string twice. */
    public static String getStringValue(Item item) {
        return item instanceof TinyAttributeImpl attribute
                ? attribute.getTree().getAttributeValueArray()[attribute.getNodeNumber()]
                : item.getStringValue();
    }

    /** One text node, even if it is empty. */
    public static NodeInfo toTextNode(Item item, XPathContext context) {
        UnicodeString text = toText(item).getUnicodeStringValue();
        if (!text.isEmpty()) {
            return (NodeInfo) new TextFragmentValue(context.getConfiguration(), text, "")
                    .iterateChildAxis(AnyGNode.TEST)
                    .next();
        }
        Orphan empty = new Orphan(context.getConfiguration());
        empty.setNodeKind(Type.TEXT);
        empty.setStringValue(text);
        return empty;
    }

    public static double toNumber(@Nullable Item item) {
        if (item instanceof NumericValue number) {
            return number.getDoubleValue();
        }
        if (item instanceof BooleanValue booleanValue) {
            return booleanValue.getBooleanValue() ? 1 : 0;
        }
        return item == null ? Double.NaN : XPath1NumberConverter.parse(getStringValue(item));
    }
}
