package dev.platen.render;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;

/** The 64-bit checksum in an ETag: CRC-32C followed by CRC-32, both of which processors compute in hardware. */
public final class ContentChecksum {

    private ContentChecksum() {}

    static String compute(byte[] content) {
        Checksum high = new CRC32C();
        Checksum low = new CRC32();
        high.update(content);
        low.update(content);
        return formatHex(high, low);
    }

    /** Reads {@code content} to its end in constant memory. */
    public static String compute(InputStream content) throws IOException {
        Checksum high = new CRC32C();
        Checksum low = new CRC32();
        new CheckedInputStream(new CheckedInputStream(content, high), low).transferTo(OutputStream.nullOutputStream());
        return formatHex(high, low);
    }

    private static String formatHex(Checksum high, Checksum low) {
        return HexFormat.of().toHexDigits(high.getValue() << 32 | low.getValue());
    }
}
