package dev.platen.xml.saxon.output;

import java.util.Arrays;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NoNamespaceName;
import net.sf.saxon.om.NodeName;

/** A mutable start tag under construction. One instance is reused, so that writing an element allocates nothing. */
final class StartTag {

    NodeName name = new NoNamespaceName("unset");

    /** The name before a writer changed its prefix. */
    NodeName originalName = name;

    /** All in-scope namespaces. */
    NamespaceMap namespaces = NamespaceMap.emptyMap();

    int attributeCount;
    NodeName[] attributeNames = new NodeName[8];
    String[] attributeValues = new String[8];
    int[] attributeOptions = new int[8];

    void reset(NodeName name, NamespaceMap namespaces) {
        this.name = name;
        this.originalName = name;
        this.namespaces = namespaces;
        attributeCount = 0;
    }

    /** Returns the index of the attribute whose name, with its prefix, equals {@code name} ignoring case, or -1. */
    int findAttribute(String name) {
        for (int i = 0; i < attributeCount; i++) {
            if (attributeNames[i].getDisplayName().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    boolean isContentTypeMeta() {
        int index = findAttribute("http-equiv");
        return index >= 0 && attributeValues[index].equalsIgnoreCase("Content-Type");
    }

    /** Adds an attribute, or replaces the one of that name. */
    void putAttribute(NodeName attribute, String value, int options) {
        for (int i = 0; i < attributeCount; i++) {
            if (attributeNames[i].equals(attribute)) {
                attributeValues[i] = value;
                attributeOptions[i] = options;
                return;
            }
        }
        addAttribute(attribute, value, options);
    }

    void addAttribute(NodeName attribute, String value, int options) {
        if (attributeCount == attributeNames.length) {
            attributeNames = Arrays.copyOf(attributeNames, 2 * attributeCount);
            attributeValues = Arrays.copyOf(attributeValues, 2 * attributeCount);
            attributeOptions = Arrays.copyOf(attributeOptions, 2 * attributeCount);
        }
        attributeNames[attributeCount] = attribute;
        attributeValues[attributeCount] = value;
        attributeOptions[attributeCount++] = options;
    }
}
