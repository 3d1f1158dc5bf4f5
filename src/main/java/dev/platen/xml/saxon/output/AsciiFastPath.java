package dev.platen.xml.saxon.output;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Copies text that no {@link CharacterEscaper} would change, 8 bytes at a time (SWAR). This covers most of a page. */
final class AsciiFastPath {

    private static final VarHandle LONG_VIEW =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    /** Multiplying a byte by this repeats it in all 8 lanes. */
    private static final long BYTE_BROADCAST = 0x0101010101010101L;

    private AsciiFastPath() {}

    /** Copies each byte from {@code start} to its index plus {@code shift}, and returns the first index not copied. */
    static int copy(byte[] latin1, int start, int end, byte[] target, int shift) {
        int next = start;
        for (; next + Long.BYTES <= end; next += Long.BYTES) {
            long word = (long) LONG_VIEW.get(latin1, next);
            if (mayNeedEscaping(word)) {
                break;
            }
            LONG_VIEW.set(target, next + shift, word);
        }
        return next;
    }

    /** Each term sets the top bit of a matching byte. Only a matching byte can carry into another lane. */
    private static boolean mayNeedEscaping(long word) {
        long pastTilde = word | (word + BYTE_BROADCAST);
        long control = word - BYTE_BROADCAST * ' ';
        long quoteOrAmpersand = ((word | BYTE_BROADCAST * ('"' ^ '&')) ^ BYTE_BROADCAST * '&') - BYTE_BROADCAST;
        long angleBracket = ((word | BYTE_BROADCAST * ('<' ^ '>')) ^ BYTE_BROADCAST * '>') - BYTE_BROADCAST;
        return ((pastTilde | control | quoteOrAmpersand | angleBracket) & BYTE_BROADCAST << 7) != 0;
    }
}
