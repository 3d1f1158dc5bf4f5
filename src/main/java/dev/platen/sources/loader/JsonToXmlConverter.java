package dev.platen.sources.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.xml.saxon.NamePoolLimiter;
import dev.platen.xml.saxon.XmlEngine;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.function.Supplier;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmNode;
import org.springframework.util.function.SingletonSupplier;

/** Converts JSON to XML with {@code json-to-xml}. */
public final class JsonToXmlConverter {

    private static final QName JSON = new QName("json");

    private final Supplier<XPathExecutable> conversion;

    public JsonToXmlConverter(XmlEngine engine) {
        conversion = SingletonSupplier.of(() -> compile(engine));
    }

    private static XPathExecutable compile(XmlEngine engine) {
        XPathCompiler compiler = engine.getProcessor().newXPathCompiler();
        compiler.declareVariable(JSON);
        try {
            return compiler.compile("json-to-xml($json)");
        } catch (SaxonApiException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * Converts UTF-8 encoded JSON.
     *
     * @throws IllegalArgumentException if it is invalid; the message may quote the input
     */
    public XdmNode convertBytes(byte[] bytes) {
        return convertBytes(bytes, UTF_8);
    }

    XdmNode convertBytes(byte[] bytes, Charset charset) {
        // Keys become values, so the only names are those of json-to-xml.
        return NamePoolLimiter.runUnlimited(() -> convert(bytes, charset));
    }

    private XdmNode convert(byte[] bytes, Charset charset) {
        try {
            XPathSelector selector = conversion.get().load();
            selector.setVariable(
                    JSON,
                    new XdmAtomicValue(
                            charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString()));
            return (XdmNode) selector.evaluateSingle();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("the text is not in " + charset, e);
        } catch (SaxonApiException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException("the JSON is nested too deeply", e);
        }
    }
}
