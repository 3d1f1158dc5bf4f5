package dev.platen.render.body;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.springframework.http.HttpStatus;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ResponseStatusException;

/** Throws 413 as soon as more than a page's {@code max-size} has been read. */
public class SizeLimitedInputStream extends FilterInputStream {

    private final DataSize maxSize;
    private long remainingBytes;

    /** {@code framingBytes} is the allowance for bytes that are not part of the document. */
    public SizeLimitedInputStream(InputStream in, DataSize maxSize, int framingBytes) {
        super(in);
        this.maxSize = maxSize;
        this.remainingBytes = maxSize.toBytes() + framingBytes;
    }

    public static ResponseStatusException createTooLargeException(DataSize maxSize) {
        return new ResponseStatusException(
                HttpStatus.CONTENT_TOO_LARGE,
                "The document is larger than this page's limit of " + maxSize.toBytes() + " bytes.");
    }

    @Override
    public final int read() throws IOException {
        byte[] single = new byte[1];
        return read(single, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(single[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        remainingBytes -= Math.max(count, 0);
        if (remainingBytes < 0) {
            throw createTooLargeException(maxSize);
        }
        return count;
    }

    /** Positive, because {@code GZIPInputStream} otherwise drops the members of a file that have not arrived yet. */
    @Override
    public int available() {
        return 1;
    }
}
