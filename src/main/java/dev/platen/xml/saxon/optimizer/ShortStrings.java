package dev.platen.xml.saxon.optimizer;

import net.sf.saxon.str.BMPString;
import net.sf.saxon.str.StringView;
import net.sf.saxon.str.UnicodeString;

/**
 * Short text is fastest as a {@link String}, which each operation copies. Long text stays in Saxon's ropes and slices,
 * or a template that recurses over it would take quadratic time and memory.
 */
final class ShortStrings {

    private static final int MAX_LENGTH = 1024;

    private ShortStrings() {}

    static boolean isShort(UnicodeString text) {
        return text.estimatedLength() <= MAX_LENGTH;
    }

    /** Counting the code points of a Latin-1 string takes constant time. */
    static UnicodeString wrap(String text) {
        return text.codePointCount(0, text.length()) == text.length() ? BMPString.of(text) : StringView.tidy(text);
    }

    static UnicodeString concat(UnicodeString left, UnicodeString right) {
        return isShort(left) && isShort(right) ? wrap(left.toString().concat(right.toString())) : left.concat(right);
    }
}
