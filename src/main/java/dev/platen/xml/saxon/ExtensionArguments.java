package dev.platen.xml.saxon;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.ma.map.KeyValuePair;
import net.sf.saxon.ma.map.MapItem;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.DecimalValue;
import net.sf.saxon.value.NumericValue;
import org.jspecify.annotations.Nullable;

/** The arguments of one call to an {@link ExtensionFunction}, as Java values. */
public final class ExtensionArguments {

    private final GroundedValue[] values;

    ExtensionArguments(Sequence[] arguments) throws XPathException {
        values = new GroundedValue[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            values[i] = arguments[i].materialize();
        }
    }

    public int getCount() {
        return values.length;
    }

    /** Returns the string value of the argument at {@code index}, or "" for the empty sequence. */
    public String getString(int index) {
        Item item = values[index].head();
        return item == null ? "" : item.getStringValue();
    }

    /** Returns the string value of each item of the argument at {@code index}. */
    public List<String> getStrings(int index) {
        List<String> strings = new ArrayList<>();
        values[index].asIterable().forEach(item -> strings.add(item.getStringValue()));
        return strings;
    }

    /** Returns the numeric argument at {@code index}, truncated to an integer. */
    public long getLong(int index) {
        try {
            return ((NumericValue) values[index].head()).longValue();
        } catch (XPathException e) {
            throw new UncheckedXPathException(e);
        }
    }

    /**
     * Returns the items of the argument at {@code index}, each as a {@code BigDecimal}, {@code Double} or
     * {@code String}. A map contributes its entries; any other item is keyed by its position, starting at "0".
     */
    public Map<String, Object> getKeyedValues(int index) {
        Map<String, Object> keyedValues = new HashMap<>();
        for (Item item : values[index].asIterable()) {
            if (item instanceof MapItem map) {
                for (KeyValuePair pair : map.keyValuePairs()) {
                    keyedValues.put(
                            pair.key().getStringValue(),
                            toJavaValue(pair.value().head()));
                }
            } else {
                keyedValues.put(Integer.toString(keyedValues.size()), toJavaValue(item));
            }
        }
        return keyedValues;
    }

    private static Object toJavaValue(@Nullable Item item) {
        if (item instanceof DecimalValue decimal) {
            return decimal.getDecimalValue();
        }
        if (item instanceof NumericValue number) {
            return number.getDoubleValue();
        }
        return item == null ? "" : item.getStringValue();
    }
}
