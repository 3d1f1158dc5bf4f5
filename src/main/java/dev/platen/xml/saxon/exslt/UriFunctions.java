package dev.platen.xml.saxon.exslt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.xml.saxon.xpath1.FunctionArguments;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.saxon.serialize.charcode.XMLCharacterData;
import net.sf.saxon.trans.XPathException;

/** {@code str:encode-uri} and {@code str:decode-uri}. As in libxslt, an encoding other than UTF-8 gives "". */
final class UriFunctions {

    private static final String UNRESERVED = "-_.!~*'()@";
    private static final String RESERVED = ";/?:&=+$,[]";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final HexFormat HEX = HexFormat.of().withPrefix("%").withUpperCase();

    private UriFunctions() {}

    static String encodeUri(FunctionArguments arguments) throws XPathException {
        if (!arguments.getString(2, "UTF-8").equalsIgnoreCase("UTF-8")) {
            return "";
        }
        String unescaped = arguments.isTrue(1) ? UNRESERVED : UNRESERVED + RESERVED;
        StringBuilder encoded = new StringBuilder();
        for (byte unit : arguments.getString(0).getBytes(UTF_8)) {
            if (unit > 0 && (Character.isLetterOrDigit(unit) || unescaped.indexOf(unit) >= 0)) {
                encoded.append((char) unit);
            } else {
                HEX.formatHex(encoded, new byte[] {unit});
            }
            StringFunctions.checkLength(arguments, encoded.length());
        }
        return encoded.toString();
    }

    static String decodeUri(FunctionArguments arguments) throws XPathException {
        if (!arguments.getString(1, "UTF-8").equalsIgnoreCase("UTF-8")) {
            return "";
        }
        StringBuilder decoded = new StringBuilder();
        Matcher escapes = ESCAPES.matcher(arguments.getString(0));
        try {
            while (escapes.find()) {
                escapes.appendReplacement(decoded, "");
                decoded.append(UTF_8.newDecoder().decode(ByteBuffer.wrap(HEX.parseHex(escapes.group()))));
            }
        } catch (CharacterCodingException notUtf8) {
            return "";
        }
        escapes.appendTail(decoded);
        return decoded.codePoints().allMatch(XMLCharacterData::isValid10) ? decoded.toString() : "";
    }
}
