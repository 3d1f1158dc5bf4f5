package dev.platen.xml.saxon;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import net.sf.saxon.str.Slice8;
import net.sf.saxon.str.StringTool;
import net.sf.saxon.str.UnicodeString;

/**
 * Collects the characters of one text node in a reused buffer, as bytes for as long as they are all Latin-1. Saxon
 * would copy them twice more, and encode whitespace in a form that is slow to read.
 */
final class PendingText {

    /** The encoder has vector instructions, but costs more per call than a loop. */
    private static final int MIN_VECTORIZED_LENGTH = 32;

    private final CharsetEncoder encoder = StandardCharsets.ISO_8859_1.newEncoder();
    private byte[] latin1 = new byte[256];
    private final StringBuilder wideText = new StringBuilder(0);
    private int latin1Length;

    void append(char[] text, int start, int length) {
        if (!wideText.isEmpty()) {
            wideText.append(text, start, length);
            return;
        }
        int offset = latin1Length;
        if (offset + length > latin1.length) {
            latin1 = Arrays.copyOf(latin1, Math.max(offset + length, 2 * latin1.length));
        }
        if (copyAsLatin1(text, start, length)) {
            latin1Length += length;
        } else {
            wideText.append(new Slice8(latin1, 0, offset)).append(text, start, length);
        }
    }

    /** Returns false if a character is not in Latin-1. */
    private boolean copyAsLatin1(char[] text, int start, int length) {
        if (length >= MIN_VECTORIZED_LENGTH) {
            CharBuffer characters = CharBuffer.wrap(text, start, length);
            encoder.encode(characters, ByteBuffer.wrap(latin1, latin1Length, length), false);
            return !characters.hasRemaining();
        }
        byte[] target = latin1;
        int offset = latin1Length;
        int allBits = 0;
        for (int i = 0; i < length; i++) {
            allBits |= text[start + i];
            target[offset + i] = (byte) text[start + i];
        }
        return allBits <= 0xFF;
    }

    boolean isEmpty() {
        return latin1Length == 0 && wideText.isEmpty();
    }

    /** Returns the text and clears it. The result is valid only until the next {@link #append}. */
    UnicodeString takeText() {
        UnicodeString text = wideText.isEmpty() ? new Slice8(latin1, 0, latin1Length) : takeWideText();
        latin1Length = 0;
        return text;
    }

    private UnicodeString takeWideText() {
        UnicodeString text = StringTool.fromCharSequence(wideText.toString());
        wideText.setLength(0);
        return text;
    }
}
