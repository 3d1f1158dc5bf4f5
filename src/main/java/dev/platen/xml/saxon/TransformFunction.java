package dev.platen.xml.saxon;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.SiteUri;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.instruct.GlobalParameterSet;
import net.sf.saxon.functions.SystemFunction;
import net.sf.saxon.ma.arrays.ArrayItem;
import net.sf.saxon.ma.map.KeyValuePair;
import net.sf.saxon.ma.map.MapItem;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.s9api.Destination;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.Xslt30Transformer;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.QNameValue;
import org.jspecify.annotations.Nullable;

/**
 * {@code transform()}, as one more step of the calling {@link Transformation}: with its access scope, its dependencies and
 * its cancellation. Saxon's implementation would compile and run the stylesheet outside all three.
 */
final class TransformFunction extends SystemFunction {

    /** Each level has its own controller, so an endless recursion would exhaust the heap before the stack. */
    private static final int MAX_NESTING_DEPTH = 40;

    private static final String INVALID_OPTIONS = "FOXT0002";
    private static final List<String> STYLESHEET_OPTIONS =
            List.of("stylesheet-location", "stylesheet-node", "stylesheet-text");
    private static final QNameValue SAXON_CONFIGURATION = new QNameValue("", NamespaceUri.SAXON, "configuration");

    /** Takes the signature and the option definitions of Saxon's {@code function}. */
    TransformFunction(SystemFunction function) {
        setDetails(function.getDetails());
        setArity(function.getArity());
    }

    @Override
    public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
        if (!(context.getController() instanceof StylesheetStepXsltController caller)) {
            throw new XPathException("transform() can be called only while a page is rendered", "FOXT0004");
        }
        if (caller.getNestingDepth() >= MAX_NESTING_DEPTH) {
            throw new XPathException(
                    "calls of transform() nest deeper than the limit of " + MAX_NESTING_DEPTH, "FOXT0004", context);
        }
        Map<String, GroundedValue> options =
                getDetails().optionDetails.processSuppliedOptions((MapItem) arguments[0].head(), context, 31);
        if (getItem(options, "vendor-options") instanceof MapItem vendorOptions
                && vendorOptions.get(SAXON_CONFIGURATION) != null) {
            throw new XPathException(
                    "transform() takes no saxon:configuration, which would leave the access scope", "FOXT0004");
        }
        try {
            StylesheetStepXsltController step = caller.createNestedStep(
                    caller.getTransformation().getStylesheet(defineStylesheet(options, caller)));
            String baseOutputUri = getText(options, "base-output-uri");
            TransformResults results = new TransformResults(step, options, context);
            step.setResultDocumentResolver(results);
            step.setBaseOutputURI(baseOutputUri == null ? ResultDocumentCollector.BASE_URI : resolveUri(baseOutputUri));
            if ("false".equals(getText(options, "enable-messages"))) {
                step.setMessageHandler(message -> {});
            }
            invokeStylesheet(
                    step, options, results.openPrincipalResult(baseOutputUri == null ? "output" : baseOutputUri));
            return results.toMap();
        } catch (DiagnosticException e) {
            throw new XPathException("transform() cannot load its input: " + e.getMessage())
                    .withErrorCode(INVALID_OPTIONS);
        } catch (SaxonApiException e) {
            throw e.getCause() instanceof XPathException cause ? cause : new XPathException(e);
        }
    }

    private DynamicStylesheet defineStylesheet(Map<String, GroundedValue> options, StylesheetStepXsltController caller)
            throws XPathException, SaxonApiException {
        if (STYLESHEET_OPTIONS.stream().filter(options::containsKey).count() != 1) {
            throw new XPathException(
                    "transform() needs exactly one of " + String.join(", ", STYLESHEET_OPTIONS), INVALID_OPTIONS);
        }
        Map<QName, XdmValue> staticParameters = getParameters(options, "static-params");
        String location = getText(options, "stylesheet-location");
        if (location != null) {
            return new DynamicStylesheet(
                    caller.resolveAllowedPath(resolveUri(location)), caller.getAccessScope(), null, staticParameters);
        }
        String text = getText(options, "stylesheet-text");
        String baseUri = getText(options, "stylesheet-base-uri");
        if (getItem(options, "stylesheet-node") instanceof NodeInfo node) {
            Serializer serializer = getProcessor(caller).newSerializer();
            serializer.setOutputProperty(Serializer.Property.METHOD, "xml");
            text = serializer.serializeNodeToString(new XdmNode(node));
            String nodePath = SiteUri.toSitePath(node.getBaseURI());
            if (baseUri == null && nodePath != null && caller.getAccessScope().includes(nodePath)) {
                baseUri = node.getBaseURI();
            }
        }
        String path = caller.resolveAllowedPath(baseUri == null ? getStaticBaseUriString() : resolveUri(baseUri));
        return new DynamicStylesheet(path, caller.getAccessScope(), text, staticParameters);
    }

    private void invokeStylesheet(
            StylesheetStepXsltController step, Map<String, GroundedValue> options, Destination destination)
            throws XPathException, SaxonApiException {
        Xslt30Transformer transformer = new Xslt30Transformer(getProcessor(step), step, new GlobalParameterSet()) {};
        NodeInfo source = loadSource(options, step);
        Item globalContextItem = getItem(options, "global-context-item");
        if (globalContextItem == null && source != null) {
            globalContextItem = source.getRoot();
        }
        if (globalContextItem != null) {
            transformer.setGlobalContextItem((XdmItem) XdmValue.wrap(globalContextItem));
        }
        transformer.setBaseOutputURI(step.getBaseOutputURI());
        transformer.setStylesheetParameters(getParameters(options, "stylesheet-params"));
        transformer.setInitialTemplateParameters(getParameters(options, "template-params"), false);
        transformer.setInitialTemplateParameters(getParameters(options, "tunnel-params"), true);
        GroundedValue selection = source == null ? options.get("initial-match-selection") : source;
        if (getItem(options, "initial-function") instanceof QNameValue function) {
            if (!(getItem(options, "function-params") instanceof ArrayItem parameters)) {
                throw new XPathException("transform() needs function-params with initial-function", INVALID_OPTIONS);
            }
            XdmValue[] values = new XdmValue[parameters.arrayLength()];
            Arrays.setAll(values, index -> XdmValue.wrap(parameters.get(index)));
            transformer.callFunction(new QName(function.getStructuredQName()), values, destination);
        } else if (getItem(options, "initial-template") instanceof QNameValue template) {
            transformer.callTemplate(new QName(template.getStructuredQName()), destination);
        } else if (selection == null) {
            transformer.callTemplate(null, destination);
        } else {
            transformer.setInitialMode(
                    getItem(options, "initial-mode") instanceof QNameValue mode
                            ? new QName(mode.getStructuredQName())
                            : new QName(Mode.DEFAULT_MODE_NAME));
            transformer.applyTemplates(XdmValue.wrap(selection), destination);
        }
    }

    private @Nullable NodeInfo loadSource(Map<String, GroundedValue> options, StylesheetStepXsltController step)
            throws XPathException {
        String location = getText(options, "source-location");
        if (location == null) {
            return getItem(options, "source-node") instanceof NodeInfo node ? step.stripWhitespace(node) : null;
        }
        String path = step.resolveAllowedPath(resolveUri(location));
        XdmNode document =
                step.getTransformation().getDocument(path, step.getStylesheet().getStrippingRule());
        if (document == null) {
            throw new XPathException("there is no file " + path, "FODC0002");
        }
        return document.getUnderlyingNode();
    }

    private String resolveUri(String href) throws XPathException {
        try {
            return UriSyntax.resolveUri(UriSyntax.encodeIri(href), getStaticBaseUriString());
        } catch (URISyntaxException e) {
            throw new XPathException("\"" + href + "\" is not a valid URI", INVALID_OPTIONS);
        }
    }

    static Processor getProcessor(StylesheetStepXsltController step) {
        return (Processor) step.getConfiguration().getProcessor();
    }

    static @Nullable Item getItem(Map<String, GroundedValue> options, String name) {
        GroundedValue value = options.get(name);
        return value == null ? null : value.head();
    }

    static @Nullable String getText(Map<String, GroundedValue> options, String name) {
        Item item = getItem(options, name);
        return item == null ? null : item.getStringValue();
    }

    private static Map<QName, XdmValue> getParameters(Map<String, GroundedValue> options, String name)
            throws XPathException {
        Map<QName, XdmValue> parameters = new HashMap<>();
        if (getItem(options, name) instanceof MapItem map) {
            for (KeyValuePair entry : map.keyValuePairs()) {
                if (!(entry.key() instanceof QNameValue key)) {
                    throw new XPathException("the keys of " + name + " must be QNames", INVALID_OPTIONS);
                }
                parameters.put(new QName(key.getStructuredQName()), XdmValue.wrap(entry.value()));
            }
        }
        return parameters;
    }
}
