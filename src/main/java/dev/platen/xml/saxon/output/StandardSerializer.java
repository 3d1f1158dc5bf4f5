package dev.platen.xml.saxon.output;

import java.util.Properties;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.stream.StreamResult;
import net.sf.saxon.event.ComplexContentOutputter;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.ProxyReceiver;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.serialize.SerializationProperties;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.SchemaType;
import org.jspecify.annotations.Nullable;

/**
 * Serializes results as the XSLT specification defines. This package's writers handle the common
 * properties and Saxon's serializer handles the rest; both produce the same bytes.
 */
public final class StandardSerializer implements ResultSerializer {

    /** The output property that, if {@code yes}, omits the HTML5 doctype. */
    public static final String OMIT_DEFAULT_DOCTYPE = "{urn:platen:output}omit-default-doctype";

    private final SerializationProperties properties;
    private final OutputFormat format;
    private final @Nullable String method;
    private final String mediaType;
    private final String htmlMediaType;

    public StandardSerializer(SerializationProperties properties) {
        this.properties = properties;
        this.format = OutputFormat.of(properties.getProperties());
        this.method = properties.getProperty(OutputKeys.METHOD);
        this.mediaType = resolveMediaType(method == null ? "xml" : method);
        this.htmlMediaType = resolveMediaType("html");
    }

    @Override
    public Result open(PipelineConfiguration pipeline, OutputBuffer out) throws XPathException {
        if (method == null && properties.getProperty("item-separator") == null) {
            MethodDetectingWriter writer = new MethodDetectingWriter(
                    outputMethod -> createWriter(outputMethod, pipeline, out), format.detectsXhtml());
            return new Result(
                    new DirectOutputter(writer, pipeline), () -> writer.hasHtmlRoot() ? htmlMediaType : mediaType);
        }
        if (method != null && format.methods().contains(method)) {
            return new Result(new DirectOutputter(createWriter(method, pipeline, out), pipeline), () -> mediaType);
        }
        Receiver serializer = createSaxonSerializer(method, pipeline, out);
        RootNameRecorder recorder = new RootNameRecorder(serializer);
        return new Result(
                new ComplexContentOutputter(method == null ? recorder : serializer),
                () -> MethodDetectingWriter.isHtml(recorder.root) ? htmlMediaType : mediaType);
    }

    private ResultWriter createWriter(String outputMethod, PipelineConfiguration pipeline, OutputBuffer out)
            throws XPathException {
        if (!format.methods().contains(outputMethod)) {
            Receiver serializer = createSaxonSerializer(outputMethod, pipeline, out);
            serializer.open();
            return new SaxonWriter(serializer);
        }
        return switch (outputMethod) {
            case "html" -> new HtmlWriter(format, out, pipeline);
            case "xml" -> new XmlWriter(format, out);
            default -> (text, options) -> CharacterEscaper.NONE.write(text, out);
        };
    }

    private Receiver createSaxonSerializer(
            @Nullable String outputMethod, PipelineConfiguration pipeline, OutputBuffer out) throws XPathException {
        Properties settings = new Properties(properties.getProperties());
        if (outputMethod != null) {
            settings.setProperty(OutputKeys.METHOD, outputMethod);
        }
        return pipeline.getConfiguration()
                .getSerializerFactory()
                .getReceiver(
                        new StreamResult(out),
                        new SerializationProperties(settings, properties.getCharacterMapIndex()),
                        pipeline);
    }

    private String resolveMediaType(String outputMethod) {
        String type = format.mediaType();
        if (type.isEmpty()) {
            type = switch (outputMethod) {
                case "html", "xhtml" -> "text/html";
                case "text", "adaptive" -> "text/plain";
                case "json" -> "application/json";
                default -> "application/xml";
            };
        }
        return type.replaceFirst("(?i)\\s*;\\s*charset=[^;]*", "").strip() + ";charset=" + format.encoding();
    }

    private static final class RootNameRecorder extends ProxyReceiver {

        private @Nullable NodeName root;

        RootNameRecorder(Receiver next) {
            super(next);
        }

        @Override
        public void startElement(
                NodeName name,
                SchemaType type,
                AttributeMap attributes,
                NamespaceMap namespaces,
                Location location,
                int options)
                throws XPathException {
            if (root == null) {
                root = name;
            }
            super.startElement(name, type, attributes, namespaces, location, options);
        }
    }
}
