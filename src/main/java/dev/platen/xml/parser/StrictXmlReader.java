package dev.platen.xml.parser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.ReaderConfig;
import com.ctc.wstx.cfg.XmlConsts;
import com.ctc.wstx.exc.WstxIOException;
import com.ctc.wstx.io.StreamBootstrapper;
import com.ctc.wstx.io.SystemId;
import dev.platen.xml.BrowserCharsets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXParseException;

/**
 * Decodes XML in the encoding that Woodstox determines, and fails with the line and column of the first invalid byte.
 * Woodstox's own readers replace an unmappable byte with U+FFFD, and report no line for a malformed one.
 */
final class StrictXmlReader extends Reader {

    private static final int MIN_BUFFER_BYTES = 1024;
    private static final int MAX_BUFFER_BYTES = 32 * 1024;

    private static final Pattern ENCODING_DECLARATION = Pattern.compile(
            "(?<bom>\\xEF\\xBB\\xBF)?<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"'](?<name>[A-Za-z][\\w.-]*)[\"']");

    private static final Pattern UNKNOWN_VERSION =
            Pattern.compile("(?:\\xEF\\xBB\\xBF)?<\\?xml\\s+version\\s*=\\s*[\"']1\\.[2-9]");

    private final boolean isForBrowser;
    private final InputStream stream;
    private final @Nullable String systemId;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes;
    private boolean endOfStream;
    private int line = 1;
    private int column = 1;

    /**
     * Reads the byte stream of {@code input}.
     *
     * @param documentEntity false for an external entity or DTD, whose declaration has other required attributes
     * @param isForBrowser whether the declared encoding is interpreted as a browser interprets it
     */
    StrictXmlReader(InputSource input, ReaderConfig config, boolean documentEntity, boolean isForBrowser)
            throws IOException, XMLStreamException {
        stream = input.getByteStream();
        systemId = input.getSystemId();
        bytes = ByteBuffer.allocate(Math.min(stream.available(), MAX_BUFFER_BYTES) + MIN_BUFFER_BYTES)
                .limit(0);
        fillBytes();
        this.isForBrowser = isForBrowser;
        if (isForBrowser) {
            replaceUnknownVersion();
        }
        Charset browserCharset = isForBrowser && input.getEncoding() == null ? findBrowserCharset() : null;
        if (browserCharset != null) {
            decoder = browserCharset.newDecoder();
            return;
        }
        StreamBootstrapper bootstrapper = StreamBootstrapper.getInstance(
                null,
                SystemId.construct(ParserUris.toUrl(systemId)),
                new ByteArrayInputStream(bytes.array(), 0, bytes.limit()),
                input.getEncoding());
        String encoding;
        try {
            bootstrapper
                    .bootstrapInput(config, documentEntity, XmlConsts.XML_V_11)
                    .close();
            encoding = bootstrapper.getInputEncoding();
        } catch (WstxIOException e) {
            // Woodstox normalizes some Java aliases, such as cp1251, to names that Java does not have.
            encoding = bootstrapper.getDeclaredEncoding();
            if (encoding == null) {
                throw e;
            }
        }
        try {
            Charset charset = Charset.forName(encoding);
            decoder = (isForBrowser ? BrowserCharsets.getSuperset(charset) : charset).newDecoder();
        } catch (IllegalArgumentException e) {
            throw createError("the XML declaration names an unknown encoding: " + encoding);
        }
    }

    /** A browser reads XML 1.2 to 1.9 as 1.0. Woodstox rejects them. */
    private void replaceUnknownVersion() {
        Matcher version = UNKNOWN_VERSION.matcher(new String(bytes.array(), 0, bytes.limit(), ISO_8859_1));
        if (version.lookingAt()) {
            bytes.put(version.end() - 1, (byte) '0');
        }
    }

    /**
     * Returns the encoding of a file whose declaration is ASCII, else null. Where Woodstox rejects a declaration that is
     * unknown or contradicts the bytes, a browser uses UTF-8.
     */
    private @Nullable Charset findBrowserCharset() {
        Matcher declaration = ENCODING_DECLARATION.matcher(new String(bytes.array(), 0, bytes.limit(), ISO_8859_1));
        if (!declaration.lookingAt()) {
            return null;
        }
        String name = declaration.group("name");
        return declaration.group("bom") != null
                        || !Charset.isSupported(name)
                        || Charset.forName(name).name().startsWith("UTF-")
                ? UTF_8
                : BrowserCharsets.getSuperset(Charset.forName(name));
    }

    /** The characters before an invalid byte are returned before it fails. {@code length} must be at least 2. */
    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        CharBuffer characters = CharBuffer.wrap(target, offset, length).slice();
        CoderResult result = decoder.decode(bytes, characters, endOfStream);
        while (characters.position() == 0 && result.isUnderflow() && !endOfStream) {
            fillBytes();
            result = decoder.decode(bytes, characters, endOfStream);
        }
        // In a browser, a byte that a Windows code page does not define is the C1 control character with that code.
        if (isForBrowser
                && result.isUnmappable()
                && characters.hasRemaining()
                && decoder.charset().name().startsWith("windows-125")
                && Character.isISOControl(bytes.get(bytes.position()) & 0xFF)) {
            characters.put((char) (bytes.get() & 0xFF));
        }
        characters.flip();
        if (!characters.hasRemaining() && result.isError()) {
            String invalidBytes = HexFormat.ofDelimiter(" ")
                    .withUpperCase()
                    .formatHex(bytes.array(), bytes.position(), bytes.position() + result.length());
            throw createError(
                    "the file is not in %s (invalid bytes: %s); save it as UTF-8, or name its encoding in the XML declaration"
                            .formatted(decoder.charset().name(), invalidBytes));
        }
        advanceLocation(target, offset, characters.limit());
        return characters.hasRemaining() ? characters.limit() : -1;
    }

    private void fillBytes() throws IOException {
        bytes.compact();
        int count = stream.readNBytes(bytes.array(), bytes.position(), bytes.remaining());
        endOfStream = count < bytes.remaining();
        bytes.position(bytes.position() + count).flip();
    }

    private void advanceLocation(char[] text, int offset, int length) {
        int lineStart = 1 - column;
        for (int i = 0; i < length; i++) {
            if (text[offset + i] == '\n') {
                line++;
                lineStart = i + 1;
            }
        }
        column = length - lineStart + 1;
    }

    private IOException createError(String message) {
        return new IOException(message, new SAXParseException(message, null, systemId, line, column));
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
