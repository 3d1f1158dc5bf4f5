package dev.platen.xml.saxon.output;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import net.sf.saxon.trans.XPathException;
import org.springframework.util.unit.DataSize;

/** Buffers a complete result, so that a late failure never sends a partial page. Reusable; not thread-safe. */
public final class OutputBuffer extends OutputStream {

    public static final DataSize MAX_SIZE = DataSize.ofMegabytes(32);

    private static final int INITIAL_CAPACITY = 32 * 1024;
    private static final int MAX_RETAINED_CAPACITY = 1024 * 1024;

    private byte[] bytes = new byte[INITIAL_CAPACITY];
    private int size;

    @Override
    public void write(int b) throws FullException {
        reserve(1);
        bytes[size++] = (byte) b;
    }

    @Override
    public void write(byte[] source, int offset, int length) throws FullException {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Empties the buffer, and shrinks it if a large result has grown it. */
    public void clear() {
        size = 0;
        if (bytes.length > MAX_RETAINED_CAPACITY) {
            bytes = new byte[INITIAL_CAPACITY];
        }
    }

    int getSize() {
        return size;
    }

    void append(byte[] source) throws XPathException {
        System.arraycopy(source, 0, ensureCapacity(source.length), size, source.length);
        size += source.length;
    }

    void append(char ascii) throws XPathException {
        ensureCapacity(1)[size++] = (byte) ascii;
    }

    /**
     * Returns the backing array. The caller writes up to {@code byteCount} bytes at {@link #size}, then calls {@link
     * #setSize}.
     */
    byte[] ensureCapacity(int byteCount) throws XPathException {
        if (byteCount > bytes.length - size) {
            try {
                reserve(byteCount);
            } catch (FullException e) {
                throw new XPathException(e.getMessage(), e);
            }
        }
        return bytes;
    }

    void setSize(int newSize) {
        size = newSize;
    }

    private void reserve(int byteCount) throws FullException {
        long requiredCapacity = (long) size + byteCount;
        if (requiredCapacity > bytes.length) {
            if (requiredCapacity > MAX_SIZE.toBytes()) {
                throw new FullException();
            }
            bytes = Arrays.copyOf(
                    bytes, (int) Math.min(Math.max(requiredCapacity, 2L * bytes.length), MAX_SIZE.toBytes()));
        }
    }

    /** The result exceeds {@link #MAX_SIZE}. */
    public static final class FullException extends IOException {

        FullException() {
            super("the page is larger than the limit of " + MAX_SIZE.toMegabytes() + " MB");
        }
    }
}
