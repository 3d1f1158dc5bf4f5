package dev.platen.pdf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.fop.fo.Constants;
import org.apache.fop.fo.FOTreeBuilder;
import org.apache.fop.fo.FOTreeBuilderContext;
import org.apache.fop.fo.FObj;
import org.apache.fop.fo.PropertyList;
import org.apache.fop.fo.PropertyListMaker;
import org.apache.fop.fo.StaticPropertyList;
import org.apache.fop.fo.ValidationException;
import org.apache.fop.fo.expr.PropertyException;
import org.apache.fop.fo.properties.CommonBorderPaddingBackground;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;

/**
 * Resolves each distinct combination of borders, padding and background color once for a document. FOP resolves these
 * 30 properties for every block and cell. None is inherited, so absolute values depend only on the element's own
 * attributes and the writing mode. Not thread-safe.
 */
final class BorderSharingPropertyListMaker implements PropertyListMaker {

    private static final int MAX_COMBINATIONS = 1_000;

    /** A percentage, a function, a length in em, or a keyword that refers to another property. */
    private static final Pattern CONTEXT_DEPENDENT_VALUE = Pattern.compile("(?i)[%(]|[\\d.]\\s*em|inherit|current");

    private record Combination(List<String> namesAndValues, int writingMode) {}

    private final Map<Combination, CommonBorderPaddingBackground> resolved = new HashMap<>();

    private BorderSharingPropertyListMaker() {}

    /** {@code fopHandler} is the {@link FOTreeBuilder} of a document that has not started. */
    static void install(ContentHandler fopHandler) {
        ((FOTreeBuilderContext) FopFields.getField(fopHandler, "builderContext"))
                .setPropertyListMaker(new BorderSharingPropertyListMaker());
    }

    @Override
    public PropertyList make(FObj node, PropertyList parent) {
        return new SharingPropertyList(node, parent);
    }

    /** Returns null if the properties depend on more than these attributes. */
    private static @Nullable List<String> selectBorderAttributes(Attributes attributes) {
        List<String> namesAndValues = new ArrayList<>();
        for (int index = 0; index < attributes.getLength(); index++) {
            // The attributes of a marker's content can have gaps.
            String name = String.valueOf(attributes.getQName(index));
            if (name.contains("border") || name.contains("padding") || name.equals("background-color")) {
                namesAndValues.add(name);
                namesAndValues.add(attributes.getValue(index));
            } else if (name.contains("background")) {
                return null;
            }
        }
        return namesAndValues;
    }

    private final class SharingPropertyList extends StaticPropertyList {

        private @Nullable List<String> borderAttributes;

        SharingPropertyList(FObj node, PropertyList parent) {
            super(node, parent);
        }

        @Override
        public void addAttributesToList(Attributes attributes) throws ValidationException {
            super.addAttributesToList(attributes);
            borderAttributes = selectBorderAttributes(attributes);
        }

        @Override
        public CommonBorderPaddingBackground getBorderPaddingBackgroundProps() throws PropertyException {
            if (borderAttributes == null) {
                return super.getBorderPaddingBackgroundProps();
            }
            Combination combination = new Combination(
                    borderAttributes, get(Constants.PR_WRITING_MODE).getEnum());
            CommonBorderPaddingBackground properties = resolved.get(combination);
            if (properties == null) {
                properties = super.getBorderPaddingBackgroundProps();
                if (resolved.size() < MAX_COMBINATIONS
                        && borderAttributes.stream().noneMatch(CONTEXT_DEPENDENT_VALUE.asPredicate())) {
                    resolved.put(combination, properties);
                }
            }
            return properties;
        }
    }
}
