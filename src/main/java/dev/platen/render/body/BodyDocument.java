package dev.platen.render.body;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A client's document, completely received and decompressed but not parsed.
 *
 * @param json false for XML
 * @param charset the charset parameter of its media type
 * @param sender identifies whose quota of new element and attribute names the document uses
 */
public record BodyDocument(
        BodyBuffer content, boolean json, @Nullable Charset charset, String sender) implements AutoCloseable {

    private static final Pattern JSON_FILE_NAME = Pattern.compile("(?is).*\\.json(\\.gz)?");

    public static boolean isJsonFileName(String fileName) {
        return JSON_FILE_NAME.matcher(fileName).matches();
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
