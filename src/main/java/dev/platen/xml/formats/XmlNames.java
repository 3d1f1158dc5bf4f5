package dev.platen.xml.formats;

import dev.platen.xml.saxon.XmlSyntax;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Converts the labels and text of other formats to what XML allows. */
public final class XmlNames {

    private static final Pattern INVALID_NAME_CHARACTERS = Pattern.compile("[^\\p{L}\\p{Nd}_.-]+");
    private static final Pattern INVALID_XML_CHARACTER =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private XmlNames() {}

    /** Converts {@code Unit price} to {@code Unit_price}, and {@code 2nd} to {@code _2nd}. */
    static String toElementName(String label) {
        if (XmlSyntax.isNcName(label)) {
            return label;
        }
        String name = INVALID_NAME_CHARACTERS
                .splitAsStream(label)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("_"));
        return Stream.of(name, "_" + name)
                .filter(XmlSyntax::isNcName)
                .findFirst()
                .orElse("_");
    }

    /** Converts each label to an element name. A second {@code id} becomes {@code id_2}. */
    public static List<String> toUniqueElementNames(List<String> labels) {
        Set<String> names = new LinkedHashSet<>();
        for (String label : labels) {
            String name = toElementName(label);
            String unique = name;
            for (int n = 2; !names.add(unique); n++) {
                unique = name + "_" + n;
            }
        }
        return List.copyOf(names);
    }

    /** Replaces each character that XML 1.0 forbids with U+FFFD. */
    public static String replaceInvalidCharacters(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) >= Character.MIN_SURROGATE) {
                return INVALID_XML_CHARACTER.matcher(text).replaceAll("\uFFFD");
            }
        }
        return text;
    }
}
