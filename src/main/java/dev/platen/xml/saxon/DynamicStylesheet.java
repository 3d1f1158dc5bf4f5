package dev.platen.xml.saxon;

import dev.platen.xml.FileAccessScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/**
 * A stylesheet that {@code transform()} compiles.
 *
 * @param path the file, or with {@code text} only the base of its relative references; within {@code accessScope}
 * @param text the principal module, or null if that is the file
 */
public record DynamicStylesheet(
        String path, FileAccessScope accessScope, @Nullable String text, Map<QName, XdmValue> staticParameters) {

    boolean isPlainFile() {
        return text == null && staticParameters.isEmpty();
    }

    /** Returns all inputs but {@code path} as strings, or null if a static parameter has a value that is not atomic. */
    public @Nullable List<String> createCacheKey() {
        List<String> key = new ArrayList<>(List.of(accessScope.name(), text == null ? "" : "text:" + text));
        Map<String, XdmValue> sortedParameters = new TreeMap<>();
        staticParameters.forEach((name, value) -> sortedParameters.put(name.getEQName(), value));
        for (Map.Entry<String, XdmValue> parameter : sortedParameters.entrySet()) {
            key.add("$" + parameter.getKey());
            for (XdmItem item : parameter.getValue()) {
                if (!(item instanceof XdmAtomicValue value)) {
                    return null;
                }
                key.add(value.getTypeName().getEQName() + " "
                        + (value.getQNameValue() == null
                                ? ""
                                : value.getQNameValue().getNamespace() + " ")
                        + value.getStringValue());
            }
        }
        return key;
    }
}
