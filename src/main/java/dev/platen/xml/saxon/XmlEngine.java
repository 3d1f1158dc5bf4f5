package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.SiteUri;
import dev.platen.xml.XmlLimits;
import dev.platen.xml.formats.TextFormats;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.SiteEntityResolver;
import dev.platen.xml.saxon.output.SanitizingSerializerFactory;
import java.io.IOException;
import java.util.List;
import net.sf.saxon.Configuration;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.trans.XPathException;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** A Saxon processor and its name pool. Thread-safe. Trees and stylesheets of different engines cannot be combined. */
public final class XmlEngine {

    private record Recoveries(List<Diagnostic> diagnostics) {}

    private final Configuration configuration = new SandboxedSaxonConfiguration();
    private final NamePoolLimiter namePoolLimiter = NamePoolLimiter.install(configuration.getNamePool());
    private final NodeNameCache nodeNames = new NodeNameCache(configuration.getNamePool());
    private final Processor processor = new Processor(configuration);
    private final boolean isOptimizerEnabled;
    private final boolean usesDeclaredVersion;

    /** Creates an engine in which every stylesheet may call {@code functions}. */
    public XmlEngine(List<ExtensionFunctionDefinition> functions) {
        this(functions, true);
    }

    public XmlEngine(List<ExtensionFunctionDefinition> functions, boolean isOptimizerEnabled) {
        this(functions, isOptimizerEnabled, false);
    }

    /** For {@code usesDeclaredVersion}, see {@link XsltProperties}. */
    public XmlEngine(
            List<ExtensionFunctionDefinition> functions, boolean isOptimizerEnabled, boolean usesDeclaredVersion) {
        this.usesDeclaredVersion = usesDeclaredVersion;
        this.isOptimizerEnabled = isOptimizerEnabled;
        configuration.setProcessor(processor);
        configuration.setDefaultLanguage("en");
        configuration.setSerializerFactory(new SanitizingSerializerFactory(configuration));
        configuration.setLocalizerFactory(new IcuNumberer.Factory());
        // Errors are also thrown as exceptions, and the caller that catches one reports it.
        configuration.setErrorReporterFactory(unused -> error -> {});
        functions.forEach(configuration::registerExtensionFunction);
    }

    /** Makes the stylesheets that are compiled from now on evaluate {@code xsl:assert}. */
    public void enableAssertions() {
        configuration.setBooleanProperty(Feature.XSLT_ENABLE_ASSERTIONS, true);
    }

    public NamePoolLimiter getNamePoolLimiter() {
        return namePoolLimiter;
    }

    boolean isOptimizerEnabled() {
        return isOptimizerEnabled;
    }

    boolean usesDeclaredVersion() {
        return usesDeclaredVersion;
    }

    /** Returns the errors that the parser of {@code document} ignored as a browser ignores them. */
    static List<Diagnostic> getRecoveries(XdmNode document) {
        return document.getUnderlyingNode().getTreeInfo().getUserData(Recoveries.class.getName())
                        instanceof Recoveries recoveries
                ? recoveries.diagnostics()
                : List.of();
    }

    public Processor getProcessor() {
        return processor;
    }

    /** Creates a writer that builds one document. */
    public TreeWriter createTreeWriter() {
        return new TreeWriter(configuration);
    }

    /**
     * Parses XML that is not one of the site's files, within {@link XmlLimits} and with no external entities.
     *
     * @param name the file name to use in a diagnostic
     * @throws DiagnosticException if {@code input} is not well-formed
     */
    public XdmNode parse(InputSource input, String name) {
        return parse(input, name, new BoundedXmlReader(SiteEntityResolver.NONE), WhitespaceRule.PRESERVE_ALL, false);
    }

    public XdmNode parse(String path, DependencyRecorder files, WhitespaceRule whitespaceRule) {
        return parse(path, files, whitespaceRule, !SiteFiles.isContent(path));
    }

    /** Parses one of the site's files, and expands its XIncludes if it is in {@code data/}. */
    public XdmNode parse(String path, DependencyRecorder files, WhitespaceRule whitespaceRule, boolean lineNumbering) {
        XdmNode document = parseUnexpanded(path, files, whitespaceRule, lineNumbering);
        return XIncludeExpander.hasIncludes(path, document)
                ? new XIncludeExpander(this, files).expandDocument(path, whitespaceRule, lineNumbering)
                : document;
    }

    XdmNode parseUnexpanded(
            String path, DependencyRecorder files, WhitespaceRule whitespaceRule, boolean lineNumbering) {
        XMLReader textParser = TextFormats.createParser(path, files, this);
        if (textParser != null) {
            return parse(new InputSource(SiteUri.of(path)), path, textParser, whitespaceRule, lineNumbering);
        }
        try {
            SiteEntityResolver entities = new SiteEntityResolver(files, FileAccessScope.of(path));
            XdmNode document = parse(
                    files.openInputSource(path), path, new BoundedXmlReader(entities), whitespaceRule, lineNumbering);
            List<Diagnostic> recoveries = new ParseErrorHandler(path).toDiagnostics(entities.getRecoveries());
            if (!recoveries.isEmpty()) {
                document.getUnderlyingNode()
                        .getTreeInfo()
                        .setUserData(Recoveries.class.getName(), new Recoveries(recoveries));
            }
            return document;
        } catch (IOException e) {
            throw new DiagnosticException(Diagnostic.inFile(path, String.valueOf(e.getMessage())));
        }
    }

    /**
     * Runs {@code parser} without building a tree.
     *
     * @throws DiagnosticException if it reports an error
     */
    public static void scan(InputSource input, String name, XMLReader parser) throws IOException {
        ParseErrorHandler errorHandler = new ParseErrorHandler(name);
        parser.setErrorHandler(errorHandler);
        try {
            parser.parse(input);
        } catch (SAXException e) {
            throw new DiagnosticException(errorHandler.toDiagnostic(new XPathException(e)));
        }
    }

    /** Builds a tree from the events of {@code parser}, which is responsible for all limits. */
    public XdmNode parse(
            InputSource input, String name, XMLReader parser, WhitespaceRule whitespaceRule, boolean lineNumbering) {
        ParseErrorHandler errorHandler = new ParseErrorHandler(name);
        parser.setErrorHandler(errorHandler);
        try {
            NodeInfo document = new SaxTreeBuilder(configuration, nodeNames, whitespaceRule.saxonRule(), lineNumbering)
                    .buildTree(input, parser);
            // Marks the tree as stripped, or Saxon would wrap every node to strip it again.
            document.getTreeInfo().setSpaceStrippingRule(whitespaceRule.saxonRule());
            return new XdmNode(document);
        } catch (XPathException e) {
            throw new DiagnosticException(errorHandler.toDiagnostic(e));
        }
    }
}
