package dev.platen.xml.saxon;

import static java.util.Objects.requireNonNullElse;

import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.functions.Serialize;
import net.sf.saxon.functions.SystemFunction;
import net.sf.saxon.lib.ResultDocumentResolver;
import net.sf.saxon.ma.map.KeyValuePair;
import net.sf.saxon.ma.map.MapItem;
import net.sf.saxon.om.FunctionItem;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.s9api.AbstractDestination;
import net.sf.saxon.s9api.Destination;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.RawDestination;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmDestination;
import net.sf.saxon.s9api.XdmMap;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.serialize.CharacterMap;
import net.sf.saxon.serialize.CharacterMapIndex;
import net.sf.saxon.serialize.SerializationProperties;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.QNameValue;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/** The results of one call of {@code transform()}, in its {@code delivery-format}. All stay in memory. */
final class TransformResults implements ResultDocumentResolver {

    private final StylesheetStepXsltController step;
    private final Map<String, GroundedValue> options;
    private final XPathContext callerContext;
    private final Map<String, Supplier<@Nullable XdmValue>> results = new LinkedHashMap<>();

    TransformResults(
            StylesheetStepXsltController step, Map<String, GroundedValue> options, XPathContext callerContext) {
        this.step = step;
        this.options = options;
        this.callerContext = callerContext;
    }

    Destination openPrincipalResult(String key) throws XPathException {
        Destination destination = createDestination(key);
        if (destination instanceof Serializer serializer
                && TransformFunction.getItem(options, "serialization-params") instanceof MapItem parameters) {
            for (KeyValuePair parameter : parameters.keyValuePairs()) {
                setSerializationParameter(serializer, parameter);
            }
        }
        if (!step.getStylesheet().rawText()) {
            return destination;
        }
        return new AbstractDestination() {
            @Override
            public Receiver getReceiver(PipelineConfiguration pipeline, SerializationProperties properties)
                    throws SaxonApiException {
                return step.wrapForRawText(destination.getReceiver(pipeline, properties), properties.getProperties());
            }

            @Override
            public void close() throws SaxonApiException {
                destination.close();
            }
        };
    }

    @Override
    public Receiver resolve(XPathContext context, String href, String baseUri, SerializationProperties properties)
            throws XPathException {
        try {
            String uri = UriSyntax.resolveUri(href, baseUri);
            Destination destination = createDestination(uri);
            destination.setDestinationBaseURI(new URI(uri));
            Receiver receiver = step.wrapForRawText(
                    destination.getReceiver(step.makePipelineConfiguration(), properties), properties.getProperties());
            receiver.setSystemId(uri);
            return receiver;
        } catch (URISyntaxException | SaxonApiException e) {
            throw new XPathException("the result \"" + href + "\" cannot be created: " + e.getMessage(), "FOXT0002");
        }
    }

    private Destination createDestination(String key) throws XPathException {
        switch (requireNonNullElse(TransformFunction.getText(options, "delivery-format"), "document")) {
            case "document" -> {
                XdmDestination destination = new XdmDestination();
                results.put(key, destination::getXdmNode);
                return destination;
            }
            case "raw" -> {
                RawDestination destination = new RawDestination();
                results.put(key, destination::getXdmValue);
                return destination;
            }
            case "serialized" -> {
                StringWriter text = new StringWriter();
                results.put(key, () -> new XdmAtomicValue(text.toString()));
                return TransformFunction.getProcessor(step).newSerializer(text);
            }
            default -> throw new XPathException("delivery-format must be document, serialized or raw", "FOXT0002");
        }
    }

    private static void setSerializationParameter(Serializer serializer, KeyValuePair parameter) throws XPathException {
        List<String> tokens = new ArrayList<>();
        for (Item item : parameter.value().asIterable()) {
            if (item instanceof MapItem characters) {
                CharacterMap map = Serialize.toCharacterMap(characters);
                CharacterMapIndex index = new CharacterMapIndex();
                index.putCharacterMap(map.getName(), map);
                serializer.setCharacterMap(index);
                tokens.add(map.getName().getEQName());
            } else if (item instanceof BooleanValue flag) {
                tokens.add(flag.getBooleanValue() ? "yes" : "no");
            } else {
                tokens.add(
                        item instanceof QNameValue name
                                ? name.getStructuredQName().getEQName()
                                : item.getStringValue());
            }
        }
        try {
            if (!tokens.isEmpty()) {
                serializer.setOutputProperty(
                        parameter.key() instanceof QNameValue name
                                ? new QName(name.getStructuredQName())
                                : new QName(parameter.key().getStringValue()),
                        String.join(" ", tokens));
            }
        } catch (IllegalArgumentException e) {
            throw new XPathException("serialization-params is invalid: " + e.getMessage(), "SEPM0016");
        }
    }

    /** Returns the results by key, after {@code post-process}. */
    MapItem toMap() throws XPathException {
        MapItem map = new XdmMap().getUnderlyingValue();
        for (Map.Entry<String, Supplier<@Nullable XdmValue>> result : results.entrySet()) {
            XdmValue value = result.getValue().get();
            if (value != null) {
                StringValue key = new StringValue(result.getKey());
                map = map.put(
                        key,
                        TransformFunction.getItem(options, "post-process") instanceof FunctionItem function
                                ? SystemFunction.dynamicCall(function, callerContext, key, value.getUnderlyingValue())
                                        .materialize()
                                : value.getUnderlyingValue());
            }
        }
        return map;
    }
}
