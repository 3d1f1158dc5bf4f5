package dev.platen.accounts.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.digest.Digests;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;

/** Validates password length, and computes and verifies bcrypt hashes. */
public final class PasswordHasher {

    static final int MIN_LENGTH = 8;
    static final int MAX_LENGTH = 256;

    private static final int COST = 10;
    private static final int BCRYPT_MAX_BYTES = 72;
    private static final PasswordEncoder ENCODER = new BCryptPasswordEncoder(COST);

    /** Verified when the account has no hash, so that the response time is the same. */
    private static final String DUMMY_HASH = "$2a$" + COST + "$" + ".".repeat(53);

    private PasswordHasher() {}

    public static void validateNewPassword(String password) {
        int length = password.codePointCount(0, password.length());
        if (length < MIN_LENGTH || password.isBlank()) {
            throw new AccountException(Reason.PASSWORD_TOO_SHORT);
        }
        if (length > MAX_LENGTH) {
            throw new AccountException(Reason.PASSWORD_TOO_LONG);
        }
    }

    public static String hashPassword(String password) {
        return requireNonNull(ENCODER.encode(normalizeForBcrypt(password)));
    }

    static boolean matches(String password, @Nullable String hash) {
        return ENCODER.matches(normalizeForBcrypt(password), requireNonNullElse(hash, DUMMY_HASH)) && hash != null;
    }

    /** Applies NFC, since keyboards compose accents differently, and pre-hashes input over bcrypt's 72-byte limit. */
    private static String normalizeForBcrypt(String password) {
        String composed = Normalizer.normalize(password, Normalizer.Form.NFC);
        return composed.getBytes(UTF_8).length > BCRYPT_MAX_BYTES ? Digests.computeSha512Hex(composed, 64) : composed;
    }
}
