package dev.platen.digest;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.springframework.security.core.token.Sha512DigestUtils;

/** SHA-2 digests. The results are stored in databases and compared between nodes, so they must never change. */
public final class Digests {

    private Digests() {}

    public static MessageDigest createSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform must provide SHA-256", e);
        }
    }

    public static String computeSha256Hex(byte[] bytes) {
        return HexFormat.of().formatHex(createSha256().digest(bytes));
    }

    /** Returns the first {@code length} hexadecimal digits of the SHA-512 of {@code text} in UTF-8. */
    public static String computeSha512Hex(String text, int length) {
        return Sha512DigestUtils.shaHex(text).substring(0, length);
    }
}
