package dev.platen.xml.saxon.exslt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.xml.saxon.xpath1.FunctionDefinition;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The digest functions of libxslt's {@code crypto} module, which stylesheets use for anchors and avatar URLs. */
final class CryptoFunctions {

    static final List<FunctionDefinition> ALL = List.of(
            FunctionDefinition.ofText("md5", 1, 1, arguments -> computeDigest("MD5", arguments.getString(0))),
            FunctionDefinition.ofText("sha1", 1, 1, arguments -> computeDigest("SHA-1", arguments.getString(0))));

    private CryptoFunctions() {}

    /** As in libxslt, returns "" for an empty {@code text}. */
    private static String computeDigest(String algorithm, String text) {
        try {
            return text.isEmpty()
                    ? ""
                    : HexFormat.of()
                            .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has " + algorithm, e);
        }
    }
}
