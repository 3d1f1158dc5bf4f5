package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapGuard;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.SiteUri;
import dev.platen.xml.saxon.optimizer.DependencyTrackingXsltController;
import dev.platen.xml.saxon.optimizer.WhitespaceStripper;
import dev.platen.xml.saxon.output.BrowserSerializer;
import dev.platen.xml.saxon.output.OutputBuffer;
import dev.platen.xml.saxon.output.ResultSerializer;
import dev.platen.xml.saxon.output.StandardSerializer;
import dev.platen.xml.saxon.xpath1.TransformationState;
import dev.platen.xml.saxon.xslt1.DisableOutputEscapingFilter;
import dev.platen.xml.saxon.xslt1.ResultDocumentSupport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.net.URI;
import java.util.Properties;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.event.Builder;
import net.sf.saxon.event.ComplexContentOutputter;
import net.sf.saxon.event.Outputter;
import net.sf.saxon.event.Receiver;
import net.sf.saxon.event.SequenceNormalizerWithSpaceSeparator;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.XPathContextMajor;
import net.sf.saxon.expr.instruct.GlobalParameterSet;
import net.sf.saxon.expr.instruct.TerminationException;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.lib.EmptySource;
import net.sf.saxon.lib.ResourceRequest;
import net.sf.saxon.lib.StandardUnparsedTextResolver;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.s9api.Message;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.serialize.SerializationProperties;
import net.sf.saxon.trans.Mode;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.DateTimeValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;
import org.xml.sax.ContentHandler;

/**
 * Runs one stylesheet of a {@link Transformation}. Single-use, because a controller retains parameters and the time.
 */
final class StylesheetStepXsltController extends DependencyTrackingXsltController
        implements TransformationState, ResultDocumentSupport {

    private static final Logger log = LoggerFactory.getLogger(StylesheetStepXsltController.class);

    private static final int MAX_LOGGED_MESSAGE_LENGTH = 10_000;

    private final Transformation transformation;
    private final CompiledStylesheet stylesheet;
    private final FileAccessScope accessScope;

    /** The step that runs this one through {@code transform()}, or null in a chain. */
    private @Nullable StylesheetStepXsltController caller;

    private String lastMessage = "";
    private @Nullable RuntimeErrorTranslator errorTranslator;

    StylesheetStepXsltController(
            Transformation transformation, CompiledStylesheet stylesheet, FileAccessScope accessScope) {
        super(stylesheet.executable(), transformation.getDocumentOrder());
        this.transformation = transformation;
        this.stylesheet = stylesheet;
        this.accessScope = accessScope;
        setResourceResolver(this::readDocument);
        setUnparsedTextURIResolver((uri, encoding, configuration, fallback) -> readText(uri, encoding, fallback));
        setCollectionFinder((context, uri) -> DirectoryCollection.open(uri, this));
        setResultDocumentResolver(
                (context, href, baseUri, properties) -> openResultDocument(href, baseUri, properties));
        if (transformation.getResultDocumentCollector() != null) {
            setBaseOutputURI(ResultDocumentCollector.BASE_URI);
        }
        setMessageHandler(this::logMessage);
    }

    /** Returns a step of {@code transform()}, with the access scope of this one. */
    StylesheetStepXsltController createNestedStep(CompiledStylesheet nestedStylesheet) {
        StylesheetStepXsltController step =
                new StylesheetStepXsltController(getTransformation(), nestedStylesheet, accessScope);
        step.caller = this;
        return step;
    }

    /** Returns the number of {@code transform()} calls that enclose this step. */
    int getNestingDepth() {
        return caller == null ? 0 : caller.getNestingDepth() + 1;
    }

    /** Marks the current computation as request-dependent, because the caller can read any request state. */
    Transformation getTransformation() {
        markRequestDependent();
        return transformation;
    }

    CompiledStylesheet getStylesheet() {
        return stylesheet;
    }

    FileAccessScope getAccessScope() {
        return accessScope;
    }

    /** Returns the site path of the absolute {@code uri} after the catalog, or throws FODC0002 outside the access scope. */
    String resolveAllowedPath(String uri) throws XPathException {
        return getTransformation().resolveAllowedPath(uri, accessScope);
    }

    @Override
    public boolean acceptsResultDocuments() {
        return getTransformation().getResultDocumentCollector() != null
                || getResultDocumentResolver() instanceof TransformResults;
    }

    private Receiver openResultDocument(String href, String baseUri, SerializationProperties properties)
            throws XPathException {
        ResultDocumentCollector collector = getTransformation().getResultDocumentCollector();
        if (collector == null) {
            throw new XPathException("xsl:result-document is not available: " + UNAVAILABLE_MESSAGE);
        }
        return wrapForRawText(
                collector.openResult(href, baseUri, properties, makePipelineConfiguration()),
                properties.getProperties());
    }

    /** For a result other than that of a chain's step. */
    Receiver wrapForRawText(Receiver result, Properties outputProperties) {
        if (!stylesheet.rawText()) {
            return result;
        }
        boolean addsDoctype = outputProperties.getProperty(StandardSerializer.OMIT_DEFAULT_DOCTYPE) == null;
        Receiver filter =
                new ComplexContentOutputter(new DisableOutputEscapingFilter(result, outputProperties, addsDoctype));
        filter.setSystemId(result.getSystemId());
        return filter;
    }

    NodeInfo transformToTree(NodeInfo source, Transformation.Parameters parameters) {
        Builder builder = makeBuilder();
        builder.setSystemId(source.getSystemId());
        run(source, parameters, new ComplexContentOutputter(new SequenceNormalizerWithSpaceSeparator(builder)));
        Inspection inspection = transformation.getInspection();
        if (inspection != null) {
            inspection.recordResult(builder.getCurrentRoot());
        }
        return builder.getCurrentRoot();
    }

    String transformToBytes(NodeInfo source, Transformation.Parameters parameters, OutputBuffer out) {
        try {
            ResultSerializer.Result result = stylesheet.serialization().open(makePipelineConfiguration(), out);
            run(source, parameters, result.outputter());
            return result.mediaType().get();
        } catch (XPathException e) {
            throw toDiagnosticException(e);
        }
    }

    void transformToEvents(NodeInfo source, Transformation.Parameters parameters, ContentHandler handler) {
        Inspection inspection = transformation.getInspection();
        if (inspection != null && inspection.getLevel() != Inspection.Level.MESSAGES) {
            // A separate run, so that the tree is complete even if the handler rejects it.
            new StylesheetStepXsltController(transformation, stylesheet, accessScope)
                    .transformToTree(source, parameters);
            inspection.stopRecording();
        }
        LocatingSaxReceiver receiver = new LocatingSaxReceiver(handler);
        receiver.setPipelineConfiguration(makePipelineConfiguration());
        run(source, parameters, new ComplexContentOutputter(new SequenceNormalizerWithSpaceSeparator(receiver)));
    }

    InputStream openResource(String uri) throws IOException {
        try {
            return transformation.open(resolveAllowedPath(uri));
        } catch (XPathException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    String getStylesheetPath() {
        return stylesheet.path();
    }

    private void run(NodeInfo source, Transformation.Parameters parameters, Outputter destination) {
        Inspection inspection = transformation.getInspection();
        if (inspection != null) {
            inspection.recordStep(stylesheet, source, parameters);
        }
        GlobalParameterSet values = new GlobalParameterSet();
        for (StructuredQName name : stylesheet.parameters()) {
            XdmValue value = parameters.get(name.getLocalPart());
            if (value != null) {
                values.put(
                        name,
                        value instanceof XdmNode node
                                ? stripWhitespace(node.getUnderlyingNode())
                                : value.getUnderlyingValue());
            }
        }
        try {
            setInitialMode(Mode.DEFAULT_MODE_NAME);
            NodeInfo strippedSource = stripWhitespace(source);
            errorTranslator = new RuntimeErrorTranslator(transformation, stylesheet, strippedSource, values);
            setSource(strippedSource);
            initializeController(values);
            applyTemplatesDirectly(wrapForRawText(destination));
        } catch (XPathException e) {
            throw toDiagnosticException(e);
        } catch (UncheckedXPathException e) {
            throw toDiagnosticException(e.getXPathException());
        } catch (StackOverflowError e) {
            throw new RecursionDepthException(null, stylesheet.path());
        }
    }

    /** As {@link #applyTemplates}, without the extra outputter that it wraps around {@code destination}. */
    private void applyTemplatesDirectly(Outputter destination) throws XPathException {
        NodeInfo source = (NodeInfo) getGlobalContextItem();
        Mode mode = getInitialMode();
        getAccumulatorManager().setApplicableAccumulators(source.getTreeInfo(), mode.getAccumulators());
        XPathContextMajor context = newXPathContext();
        context.setOrigin(this);
        context.trackFocus(source.iterate());
        context.setCurrentMode(mode.getDeclaringComponent());
        context.setCurrentComponent(mode.getDeclaringComponent());
        destination.open();
        Expression.dispatchTailCall(mode.applyTemplates(null, null, null, destination, context, Loc.NONE));
        destination.close();
    }

    NodeInfo stripWhitespace(NodeInfo node) {
        return WhitespaceStripper.stripDocument(
                node, stylesheet.getStrippingRule().saxonRule());
    }

    private Outputter wrapForRawText(Outputter result) {
        return stylesheet.rawText()
                ? new ComplexContentOutputter(new DisableOutputEscapingFilter(
                        result,
                        getExecutable().getPrimarySerializationProperties().getProperties(),
                        !(stylesheet.serialization() instanceof BrowserSerializer)))
                : result;
    }

    private DiagnosticException toDiagnosticException(XPathException failure) {
        if (failure instanceof XPathException.StackOverflow) {
            return new RecursionDepthException(failure.getLocator(), stylesheet.path());
        }
        if (failure.getCause() instanceof DiagnosticException documentError) {
            return documentError;
        }
        String message = failure.getMessage();
        if (failure instanceof TerminationException) {
            message = (failure.hasErrorCode("XTMM9001") ? "xsl:assert failed: " : "stopped by xsl:message: ")
                    + lastMessage;
        } else if (failure.getCause() instanceof OutputBuffer.FullException full) {
            message = full.getMessage();
        }
        return errorTranslator == null
                ? new DiagnosticException(
                        SaxonDiagnostics.atLocation(failure.getLocator(), stylesheet.path(), String.valueOf(message)))
                : errorTranslator.translateError(failure, String.valueOf(message));
    }

    @Override
    protected @Nullable String resolvePath(String href, String baseUri) {
        return SiteUri.resolveFileCached(href, baseUri);
    }

    @Override
    protected @Nullable NodeInfo getSiteDocument(String path) {
        try {
            XdmNode document =
                    accessScope.includes(path) ? transformation.getDocument(path, stylesheet.getStrippingRule()) : null;
            return document == null ? null : document.getUnderlyingNode();
        } catch (DiagnosticException e) {
            return null;
        }
    }

    /** In a browser, a document that cannot be loaded has no nodes. */
    private Source readDocument(ResourceRequest request) throws XPathException {
        markRequestDependent();
        try {
            return loadDocument(request);
        } catch (XPathException e) {
            String path = SiteUri.toSitePath(ResourcePaths.getAbsoluteUri(request));
            // No browser has a URL for a site file outside the access scope, so that denial stays an error.
            if (!isForBrowser() || (path != null && !SiteFiles.isUrl(path) && !accessScope.includes(path))) {
                throw e;
            }
            if (e.getCause() instanceof DiagnosticException) {
                // The cause may be transient, such as a full heap, so the page is not cached.
                markUnrepeatable();
                log.warn("document() returns no nodes: {}", e.getMessage());
            }
            transformation.addRecovery(
                    path, Diagnostic.inFile(stylesheet.path(), "document() returns no nodes: " + e.getMessage()));
            return EmptySource.getInstance();
        }
    }

    private Source loadDocument(ResourceRequest request) throws XPathException {
        String path = resolveDocumentPath(ResourcePaths.getAbsoluteUri(request));
        try {
            XdmNode document = transformation.getDocument(path, stylesheet.getStrippingRule());
            if (document == null && stylesheet.version1() && !isForBrowser()) {
                return EmptySource.getInstance();
            }
            if (document == null) {
                throw new XPathException("there is no file " + path, "FODC0002");
            }
            return document.getUnderlyingNode().asActiveSource();
        } catch (DiagnosticException e) {
            throw new XPathException(e.getMessage(), e).withErrorCode("FODC0002");
        }
    }

    private String resolveDocumentPath(String uri) throws XPathException {
        String file = accessScope == FileAccessScope.PUBLIC ? transformation.findPublicFile(uri) : null;
        return file == null ? resolveAllowedPath(uri) : file;
    }

    Reader readText(URI uri, @Nullable String encoding, boolean fallback) throws XPathException {
        try (InputStream file = getTransformation().open(resolveAllowedPath(uri.toString()))) {
            StreamSource bytes = new StreamSource(new ByteArrayInputStream(file.readAllBytes()));
            return StandardUnparsedTextResolver.getReaderFromStreamSource(
                    bytes, encoding, getConfiguration(), false, fallback);
        } catch (IOException e) {
            throw new XPathException(String.valueOf(e.getMessage()), "FOUT1170");
        }
    }

    private void logMessage(Message message) {
        String text = createValueFormatter().formatMessage(message.getContent());
        // The outermost step reports a termination.
        for (StylesheetStepXsltController step = this; step != null; step = step.caller) {
            step.lastMessage = text;
        }
        reportMessage(message.getLocation(), text);
    }

    /** Reports the output of {@code xsl:message} or {@code trace()} to the inspection, or else to the log. */
    void reportMessage(@Nullable Location location, String text) {
        markRequestDependent();
        Inspection inspection = transformation.getInspection();
        if (inspection == null) {
            String loggedText = StringUtils.truncate(text, MAX_LOGGED_MESSAGE_LENGTH);
            log.info("{}", SaxonDiagnostics.atLocation(location, stylesheet.path(), loggedText));
        } else {
            inspection.recordMessage(
                    SaxonDiagnostics.atLocation(location, stylesheet.path(), "").withMessage(text.strip()));
        }
    }

    ValueFormatter createValueFormatter() {
        return new ValueFormatter((Processor) getConfiguration().getProcessor());
    }

    @Override
    public boolean isCancelled() {
        HeapGuard.checkHeap();
        return transformation.isCancelled();
    }

    @Override
    public void reportBrowserDifference(String message) {
        transformation.addRecovery(null, Diagnostic.inFile(stylesheet.path(), message));
    }

    @Override
    public boolean isForBrowser() {
        return stylesheet.version1() && accessScope.isBrowserScope();
    }

    @Override
    public void markUnrepeatable() {
        getTransformation().markUnrepeatable();
    }

    @Override
    public DateTimeValue getCurrentDateTime() {
        return getTransformation().getCurrentDateTime();
    }

    /** Always UTC, in any server time zone. Saxon's implementation would count as reading the clock. */
    @Override
    public int getImplicitTimezone() {
        return 0;
    }
}
