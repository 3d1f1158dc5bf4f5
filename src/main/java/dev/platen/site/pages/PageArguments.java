package dev.platen.site.pages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/**
 * The validated values of a page's parameters.
 *
 * @param values the single-valued parameters, without the absent ones
 * @param sequences the parameters declared {@code multiple}; an absent one is an empty list
 */
public record PageArguments(Map<String, XdmAtomicValue> values, Map<String, List<XdmAtomicValue>> sequences) {

    public static final PageArguments NONE = new PageArguments(Map.of(), Map.of());

    /** Returns the value of a single-valued parameter, or null if it is absent. */
    public @Nullable XdmAtomicValue get(String name) {
        return values.get(name);
    }

    /** Returns the text of a single-valued parameter, or an empty string if it is absent. */
    public String getText(String name) {
        XdmAtomicValue value = values.get(name);
        return value == null ? "" : value.getStringValue();
    }

    /** Returns the value that a stylesheet receives, or null if the stylesheet's default applies. */
    public @Nullable XdmValue getXdmValue(String name) {
        List<XdmAtomicValue> sequence = sequences.get(name);
        return sequence == null ? values.get(name) : new XdmValue(sequence);
    }

    public PageArguments withValue(String name, XdmAtomicValue value) {
        Map<String, XdmAtomicValue> extendedValues = new HashMap<>(values);
        extendedValues.put(name, value);
        return new PageArguments(extendedValues, sequences);
    }

    /** Lists the values of all parameters as strings. */
    public List<String> listValues() {
        return Stream.concat(
                        values.values().stream(), sequences.values().stream().flatMap(List::stream))
                .map(XdmAtomicValue::getStringValue)
                .toList();
    }

    /** Lists each value as {@code name=value}, in a deterministic order. */
    public List<String> listPairs() {
        List<String> pairs = new ArrayList<>();
        new TreeMap<>(values).forEach((name, value) -> pairs.add(name + "=" + value.getStringValue()));
        new TreeMap<>(sequences)
                .forEach((name, sequence) -> sequence.forEach(value -> pairs.add(name + "=" + value.getStringValue())));
        return pairs;
    }
}
