package dev.platen.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encodes invalidation tokens as a cookie value, signed with the cluster's HMAC key so that clients cannot forge them.
 */
final class InvalidationCookieCodec {

    static final String NAME = "platen-wrote";

    private static final String ALGORITHM = "HmacSHA256";
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final SecretKeySpec key;

    InvalidationCookieCodec(byte[] key) {
        this.key = new SecretKeySpec(key, ALGORITHM);
    }

    String encode(List<InvalidationToken> tokens) {
        String lines = tokens.stream().map(InvalidationToken::format).collect(Collectors.joining("\n"));
        return signPayload(BASE64.encodeToString(lines.getBytes(UTF_8)));
    }

    /** Returns an empty list if the signature is invalid. The payload is parsed only after verification. */
    List<InvalidationToken> decode(String value) {
        String payload = value.substring(value.indexOf('.') + 1);
        if (!MessageDigest.isEqual(signPayload(payload).getBytes(UTF_8), value.getBytes(UTF_8))) {
            return List.of();
        }
        return new String(Base64.getUrlDecoder().decode(payload), UTF_8)
                .lines()
                .map(InvalidationToken::parse)
                .toList();
    }

    private String signPayload(String payload) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return BASE64.encodeToString(mac.doFinal(payload.getBytes(UTF_8))) + "." + payload;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot initialize " + ALGORITHM, e);
        }
    }
}
