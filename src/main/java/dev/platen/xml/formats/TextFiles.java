package dev.platen.xml.formats;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.function.Function;
import org.springframework.util.StringUtils;

/** Reads text files strictly. */
final class TextFiles {

    private TextFiles() {}

    /**
     * Returns the text of {@code path} without a byte order mark, and with {@code \n} as its only line separator.
     *
     * @param advice given the file's bytes, describes how to fix a file that is not in {@code charset}
     * @throws DiagnosticException if the file cannot be read, exceeds {@code maxBytes} or is not in {@code charset}
     */
    static String readText(
            String path, DependencyRecorder files, long maxBytes, Charset charset, Function<byte[], String> advice) {
        byte[] bytes;
        try (InputStream in = files.open(path)) {
            bytes = in.readNBytes((int) Math.min(maxBytes + 1, Integer.MAX_VALUE));
        } catch (IOException e) {
            throw new DiagnosticException(Diagnostic.inFile(path, String.valueOf(e.getMessage())));
        }
        if (bytes.length > maxBytes) {
            throw new DiagnosticException(
                    Diagnostic.inFile(path, "the file is larger than the limit of " + maxBytes + " bytes"));
        }
        CharBuffer characters = CharBuffer.allocate(bytes.length);
        boolean valid = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), characters, true)
                .isUnderflow();
        String text = characters.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
        int nulIndex = text.indexOf('\0');
        if (!valid || nulIndex >= 0) {
            // UTF-16 that is decoded as UTF-8 has a NUL next to each ASCII character.
            boolean otherEncoding = !valid || StringUtils.countOccurrencesOf(text, "\0") > text.length() / 4;
            throw createError(
                    path,
                    text,
                    nulIndex >= 0 ? nulIndex : text.length(),
                    otherEncoding
                            ? "the file is not valid " + charset.name() + "; " + advice.apply(bytes)
                            : "the file has a NUL character (U+0000); remove it");
        }
        return StringUtils.trimLeadingCharacter(text, '\uFEFF');
    }

    /** Creates an error with the line and column of {@code index} in {@code text}. */
    static DiagnosticException createError(String path, String text, int index, String message) {
        return new DiagnosticException(new Diagnostic(
                path,
                1 + StringUtils.countOccurrencesOf(text.substring(0, index), "\n"),
                index - text.lastIndexOf('\n', index - 1),
                message));
    }
}
