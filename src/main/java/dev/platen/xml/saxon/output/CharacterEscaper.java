package dev.platen.xml.saxon.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import net.sf.saxon.serialize.charcode.XMLCharacterData;
import net.sf.saxon.str.Slice8;
import net.sf.saxon.str.Twine8;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;

/**
 * Escapes and encodes characters as UTF-8 in one pass, with one instance for each output context. Omits the characters
 * that XML forbids.
 */
final class CharacterEscaper {

    private static final Map<Character, String> IN_TEXT =
            Map.of('<', "&lt;", '>', "&gt;", '&', "&amp;", '\r', "&#xD;", '\n', "\n", '\t', "\t");
    private static final Map<Character, String> IN_ATTRIBUTES = Map.of('"', "&#34;", '\n', "&#xA;", '\t', "&#x9;");
    private static final char LINE_SEPARATOR = 0x2028;

    static final CharacterEscaper NONE = new CharacterEscaper(c -> null);
    static final CharacterEscaper XML_TEXT = new CharacterEscaper(c -> escapeForXml(c, IN_TEXT.get(c)));
    static final CharacterEscaper XML_ATTRIBUTE =
            new CharacterEscaper(c -> escapeForXml(c, IN_ATTRIBUTES.getOrDefault(c, IN_TEXT.get(c))));
    static final CharacterEscaper HTML_TEXT = new CharacterEscaper(c -> escapeForHtml(c, IN_TEXT.get(c)));
    static final CharacterEscaper HTML_ATTRIBUTE = new CharacterEscaper(
            c -> c == '<' ? null : escapeForHtml(c, IN_ATTRIBUTES.getOrDefault(c, IN_TEXT.get(c))));
    static final CharacterEscaper BROWSER_HTML_TEXT = new CharacterEscaper(CharacterEscaper::escapeForBrowser);
    static final CharacterEscaper BROWSER_HTML_ATTRIBUTE =
            new CharacterEscaper(c -> c == '"' ? "&quot;" : escapeForBrowser(c));

    private interface EscapeFunction {
        /** Returns the replacement for {@code c}, or null if it needs no escaping. */
        @Nullable
        String escape(char c);
    }

    private final EscapeFunction escapeFunction;

    // Indexed by Latin-1 code: the output bytes, and whether they are the single byte of that code.
    private final byte[][] encoded = new byte[256][];
    private final boolean[] unescaped = new boolean[256];

    private CharacterEscaper(EscapeFunction escapeFunction) {
        this.escapeFunction = escapeFunction;
        for (char c = 0; c < 256; c++) {
            encoded[c] = encode(c);
            unescaped[c] = encoded[c].length == 1;
        }
    }

    private static @Nullable String escapeForXml(char c, @Nullable String replacement) {
        if (replacement != null || !(Character.isISOControl(c) || c == LINE_SEPARATOR)) {
            return replacement;
        }
        return c < ' ' ? "" : "&#x" + Integer.toHexString(c) + ";";
    }

    private static @Nullable String escapeForHtml(char c, @Nullable String replacement) {
        if (replacement != null || !Character.isISOControl(c)) {
            return c == 0xA0 ? "&nbsp;" : replacement;
        }
        return c < 0x80 ? "" : "&#x" + Integer.toHexString(c) + ";";
    }

    /** Like libxml2, leaves a carriage return and the C1 control characters unescaped. */
    private static @Nullable String escapeForBrowser(char c) {
        if (c == '\r') {
            return null;
        }
        return IN_TEXT.getOrDefault(c, c < ' ' ? "" : null);
    }

    private byte[] encode(char c) {
        return requireNonNullElse(escapeFunction.escape(c), String.valueOf(c)).getBytes(UTF_8);
    }

    void write(UnicodeString text, OutputBuffer out) throws XPathException {
        if (text instanceof Slice8 slice) {
            write(slice.getByteArray(), slice.getStart(), slice.getEnd(), out);
        } else if (text instanceof Twine8 twine) {
            write(twine.getByteArray(), 0, twine.length32(), out);
        } else {
            write(text.toString(), out);
        }
    }

    void write(String text, OutputBuffer out) throws XPathException {
        int end = text.length();
        int next = 0;
        while (next < end) {
            byte[] bytes = out.ensureCapacity(end - next);
            int shift = out.getSize() - next;
            for (; next < end; next++) {
                char c = text.charAt(next);
                if (c > 0xFF || !unescaped[c]) {
                    break;
                }
                bytes[next + shift] = (byte) c;
            }
            out.setSize(next + shift);
            if (next < end) {
                int c = text.codePointAt(next);
                next += Character.charCount(c);
                if (c == '&' && this == HTML_ATTRIBUTE && text.startsWith("{", next)) {
                    out.append('&');
                } else {
                    writeSpecial(c, out);
                }
            }
        }
    }

    private void write(byte[] latin1, int start, int end, OutputBuffer out) throws XPathException {
        int next = start;
        while (next < end) {
            byte[] bytes = out.ensureCapacity(end - next);
            int shift = out.getSize() - next;
            next = AsciiFastPath.copy(latin1, next, end, bytes, shift);
            for (; next < end && unescaped[latin1[next] & 0xFF]; next++) {
                bytes[next + shift] = latin1[next];
            }
            out.setSize(next + shift);
            if (next < end) {
                writeSpecial(latin1[next++] & 0xFF, out);
            }
        }
    }

    private void writeSpecial(int c, OutputBuffer out) throws XPathException {
        if (c < encoded.length) {
            out.append(encoded[c]);
        } else if (c == LINE_SEPARATOR) {
            out.append(encode(LINE_SEPARATOR));
        } else if (this == NONE || XMLCharacterData.isValid10(c)) {
            int trailing = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            out.append((char) ((0xFF80 >> trailing) | (c >> (6 * trailing))));
            for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
                out.append((char) (0x80 | ((c >> shift) & 0x3F)));
            }
        }
    }
}
