package dev.platen.xml.saxon;

import dev.platen.xml.saxon.output.OutputBuffer;
import dev.platen.xml.saxon.output.ResultSerializer;
import dev.platen.xml.saxon.output.StandardSerializer;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.transform.OutputKeys;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.ProxyReceiver;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.serialize.SerializationProperties;
import net.sf.saxon.trans.XPathException;
import org.springframework.util.unit.DataSize;

/** Serializes the secondary results of one transformation into memory. Not thread-safe. */
public final class ResultDocumentCollector {

    public static final int MAX_DOCUMENTS = 20_000;

    /** The base output URI. No resolver opens this scheme, so it never names a file. */
    static final String BASE_URI = "output:/";

    private static final int MAX_NAME_LENGTH = 1_024;
    private static final Pattern INVALID_NAME = Pattern.compile("/[./]|/$|[\\\\\\p{Cntrl}]");

    /**
     * One serialized result.
     *
     * @param mediaType includes the charset
     * @param declaresMediaType false if {@code mediaType} is only the default of the output method
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared or modified
    public record Output(byte[] body, String mediaType, boolean declaresMediaType) {}

    private final DataSize maxSize;
    private final Map<String, Output> outputs = new LinkedHashMap<>();
    private long byteCount;
    private int documentCount;

    public ResultDocumentCollector(DataSize maxSize) {
        this.maxSize = maxSize;
    }

    /** Returns the results by name: a decoded relative path, or "" for one that replaces the principal result. */
    public Map<String, Output> getOutputs() {
        return Collections.unmodifiableMap(outputs);
    }

    /** Opens the result at {@code href}, which is stored when the receiver is closed. */
    Receiver openResult(String href, String baseUri, SerializationProperties properties, PipelineConfiguration pipeline)
            throws XPathException {
        if (++documentCount > MAX_DOCUMENTS) {
            throw new XPathException(
                    "the stylesheet writes more than the limit of " + MAX_DOCUMENTS + " result documents");
        }
        URI uri = resolveUri(href, baseUri);
        OutputBuffer buffer = new OutputBuffer();
        ResultSerializer.Result result = new StandardSerializer(properties).open(pipeline, buffer);
        Receiver receiver = new ProxyReceiver(result.outputter()) {
            @Override
            public void close() throws XPathException {
                super.close();
                addOutput(
                        uri.getPath().substring(1),
                        new Output(
                                buffer.toByteArray(),
                                result.mediaType().get(),
                                properties.getProperty(OutputKeys.MEDIA_TYPE) != null));
            }
        };
        receiver.setSystemId(uri.toString());
        return receiver;
    }

    private void addOutput(String name, Output output) throws XPathException {
        byteCount += output.body().length;
        if (byteCount > maxSize.toBytes()) {
            throw new XPathException("the result documents are larger than platen.result-documents.max-size ("
                    + maxSize.toBytes() + " bytes)");
        }
        outputs.put(name, output);
    }

    private static URI resolveUri(String href, String baseUri) throws XPathException {
        try {
            URI uri = new URI(href.isEmpty() ? BASE_URI : UriSyntax.resolveUri(UriSyntax.encodeIri(href), baseUri))
                    .normalize();
            if (uri.toString().equals(BASE_URI)
                    || (uri.toString().startsWith(BASE_URI)
                            && uri.getRawAuthority() == null
                            && uri.getRawQuery() == null
                            && uri.getRawFragment() == null
                            && uri.getPath().length() <= MAX_NAME_LENGTH
                            && !INVALID_NAME.matcher(uri.getPath()).find())) {
                return uri;
            }
        } catch (URISyntaxException e) {
            throw new XPathException("\"" + href + "\" cannot name a result document: " + e.getReason());
        }
        throw new XPathException(
                "\"" + href
                        + "\" cannot name a result document; use a relative path that stays below the page's URL and has no dotfile");
    }
}
