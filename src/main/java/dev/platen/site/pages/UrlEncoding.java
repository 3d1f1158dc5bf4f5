package dev.platen.site.pages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;

/** Decodes the components of a query or of a form body. {@link URLDecoder} would replace malformed UTF-8 silently. */
public final class UrlEncoding {

    private UrlEncoding() {}

    /**
     * Decodes {@code encoded}, which has one character for each byte.
     *
     * @throws IllegalArgumentException if a percent escape is malformed
     * @throws CharacterCodingException if the bytes are not UTF-8
     */
    public static String decodeComponent(String encoded) throws CharacterCodingException {
        return UTF_8.newDecoder()
                .decode(ISO_8859_1.encode(URLDecoder.decode(encoded, ISO_8859_1)))
                .toString();
    }
}
