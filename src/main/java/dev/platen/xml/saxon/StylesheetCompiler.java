package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.PublicUrlResolver;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.SiteUri;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.EmbeddedStylesheetFilter;
import dev.platen.xml.parser.SiteEntityResolver;
import dev.platen.xml.saxon.optimizer.StylesheetOptimizer;
import dev.platen.xml.saxon.output.BrowserSerializer;
import dev.platen.xml.saxon.output.StandardSerializer;
import dev.platen.xml.saxon.xpath1.CancellationCheckpoint;
import dev.platen.xml.saxon.xslt1.BrowserModules;
import dev.platen.xml.saxon.xslt1.StylesheetNote;
import dev.platen.xml.saxon.xslt1.Xslt1Compilation;
import dev.platen.xml.saxon.xslt1.Xslt1ErrorRecovery;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.xml.transform.Source;
import net.sf.saxon.PreparedStylesheet;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.StringLiteral;
import net.sf.saxon.expr.parser.CodeInjector;
import net.sf.saxon.functions.IntegratedFunctionCall;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.s9api.Location;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.trace.TraceableComponent;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.trans.XmlProcessingAbort;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xml.sax.InputSource;
import org.xml.sax.XMLReader;

/** Compiles one stylesheet, reading its modules within an access scope and collecting all errors. Single-use. */
public final class StylesheetCompiler {

    private static final Logger log = LoggerFactory.getLogger(StylesheetCompiler.class);

    private final DynamicStylesheet definition;
    private final String path;
    private final DependencyRecorder files;
    private final Xslt1Compilation compilation;
    private final StaticResources staticResources;
    private final boolean isOptimizerEnabled;
    private final boolean forcesVersion1;
    private final @Nullable BrowserModules browserModules;
    private final List<Supplier<List<Diagnostic>>> parserRecoveries = new ArrayList<>();
    private final List<ParseErrorHandler> moduleErrorHandlers = new ArrayList<>();
    private final DeclarationIndex declarations = new DeclarationIndex();
    private final List<String> absoluteModuleUrls = new ArrayList<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final List<CompiledStylesheet.LiteralCall> literalCalls = new ArrayList<>();

    public StylesheetCompiler(XmlEngine engine, DependencyRecorder files, FileAccessScope accessScope, String path) {
        this(
                engine,
                files,
                new DynamicStylesheet(path, accessScope, null, Map.of()),
                accessScope.isBrowserScope() && !engine.usesDeclaredVersion());
    }

    /** Creates a compiler for a stylesheet of {@code transform()}, which runs as its declared version. */
    public static StylesheetCompiler of(XmlEngine engine, DependencyRecorder files, DynamicStylesheet definition) {
        return new StylesheetCompiler(engine, files, definition, false);
    }

    private StylesheetCompiler(
            XmlEngine engine, DependencyRecorder files, DynamicStylesheet definition, boolean forcesVersion1) {
        FileAccessScope accessScope = definition.accessScope();
        this.definition = definition;
        this.forcesVersion1 = forcesVersion1;
        this.browserModules = accessScope.isBrowserScope() ? new BrowserModules(forcesVersion1) : null;
        this.path = definition.path();
        this.files = files;
        this.staticResources = new StaticResources(engine, files, accessScope);
        this.isOptimizerEnabled = engine.isOptimizerEnabled();
        XsltCompiler compiler = engine.getProcessor().newXsltCompiler();
        definition.staticParameters().forEach(compiler::setParameter);
        compiler.setResourceResolver(
                request -> openModule(resolveImport(ResourcePaths.getAbsoluteUri(request), accessScope), null));
        compiler.setErrorReporter(error -> {
            if (!error.isWarning()) {
                // Saxon appends this to the error for any unknown function, which wrongly suggests a setting as the
                // cause.
                String message = error.getMessage().replace(". External function calls have been disabled", "");
                diagnostics.add(SaxonDiagnostics.atLocation(error.getLocation(), path, message));
            }
        });
        compiler.getUnderlyingCompilerInfo().setCodeInjector(new CodeInjector() {
            @Override
            public void process(TraceableComponent component) {
                collectLiteralCalls(component.getBody());
                Xslt1ErrorRecovery.insertInto(component);
                CancellationCheckpoint.insertInto(component);
            }
        });
        this.compilation = new Xslt1Compilation(
                engine.getProcessor().getUnderlyingConfiguration(),
                compiler.getUnderlyingCompilerInfo(),
                accessScope.isBrowserScope());
    }

    /** A stylesheet for a browser is compiled as XSLT 1.0, and again as declared if it needs its later version. */
    public CompiledStylesheet compile() {
        if (browserModules == null || !forcesVersion1) {
            return compileOnce("because platen.xslt.use-declared-version is true");
        }
        try {
            CompiledStylesheet compiled =
                    compileOnce("as in a browser; platen.xslt.use-declared-version=true changes that");
            if (!needsDeclaredVersion()) {
                return compiled;
            }
        } catch (DiagnosticException e) {
            if (browserModules.findLaterVersion() == null) {
                throw e;
            }
        }
        StylesheetNote construct = browserModules.findLaterConstruct();
        String reason = construct == null ? "because it is not valid XSLT 1.0" : describeConstruct(construct);
        return new StylesheetCompiler(staticResources.engine(), files, definition, false).compileOnce(reason);
    }

    private boolean needsDeclaredVersion() {
        return forcesVersion1
                && browserModules != null
                && browserModules.findLaterVersion() != null
                && browserModules.findLaterConstruct() != null;
    }

    private String describeConstruct(StylesheetNote construct) {
        Diagnostic location = toDiagnostic(construct);
        return "because no browser supports %s (%s:%d)"
                .formatted(construct.message(), location.file(), location.line());
    }

    private CompiledStylesheet compileOnce(String versionReason) {
        return staticResources.runCompilation(() -> compileModules(versionReason));
    }

    private List<Diagnostic> collectWarnings(String versionReason) {
        if (browserModules == null) {
            return List.of();
        }
        List<Diagnostic> warnings = new ArrayList<>(getDeferredErrors(deferredError -> true));
        StylesheetNote version = browserModules.findLaterVersion();
        if (version != null) {
            warnings.add(toDiagnostic(version)
                    .withMessage("the stylesheet declares XSLT %s and runs as %s, %s"
                            .formatted(version.message(), forcesVersion1 ? "1.0" : "declared", versionReason)));
        }
        browserModules.getRecoveries().forEach(note -> warnings.add(toDiagnostic(note)));
        compilation.getRecoveries().forEach(note -> warnings.add(toDiagnostic(note)));
        absoluteModuleUrls.forEach(url -> warnings.add(Diagnostic.inFile(
                path, "the module " + url.replaceFirst("^public:", "") + " loads only in a request to its host")));
        parserRecoveries.forEach(recoveries -> warnings.addAll(recoveries.get()));
        return List.copyOf(warnings);
    }

    private Diagnostic toDiagnostic(StylesheetNote note) {
        return SaxonDiagnostics.atLocation(note.location(), path, note.message());
    }

    private CompiledStylesheet compileModules(String versionReason) {
        try {
            PreparedStylesheet executable = compilation.compile(openModule(path, definition.text()));
            List<Diagnostic> fatalErrors = getFatalDeferredErrors();
            if (!fatalErrors.isEmpty()) {
                throw new DiagnosticException(fatalErrors);
            }
            if (!needsDeclaredVersion()) {
                getDeferredErrors(deferredError -> true)
                        .forEach(deferredError ->
                                log.warn("{} (a page fails only if it executes this code)", deferredError));
            }
            StylesheetOptimizer.optimizeStylesheet(executable, isOptimizerEnabled);
            return new CompiledStylesheet(
                    path,
                    executable,
                    getParameterNames(executable),
                    List.copyOf(literalCalls),
                    List.copyOf(absoluteModuleUrls),
                    compilation.isForBrowser()
                            ? new BrowserSerializer(executable
                                    .getPrimarySerializationProperties()
                                    .getProperties())
                            : new StandardSerializer(executable.getPrimarySerializationProperties()),
                    compilation.isVersion1(),
                    compilation.hasRawText(),
                    collectWarnings(versionReason),
                    declarations);
        } catch (XPathException | UncheckedXPathException | XmlProcessingAbort e) {
            throw new DiagnosticException(collectDiagnostics(e));
        } catch (StackOverflowError e) {
            throw new DiagnosticException(Diagnostic.inFile(path, "the stylesheet nests too deeply to be compiled"));
        }
    }

    /**
     * Errors in content stay deferred, as in a browser. In an application file, one in reachable code fails the load.
     */
    private List<Diagnostic> getFatalDeferredErrors() {
        return getDeferredErrors(deferredError -> deferredError.inUse() && !SiteFiles.isContent(path));
    }

    private List<Diagnostic> getDeferredErrors(Predicate<Xslt1Compilation.DeferredError> filter) {
        return compilation.getDeferredErrors().stream()
                .filter(filter)
                .map(deferredError ->
                        SaxonDiagnostics.atLocation(deferredError.location(), path, deferredError.message()))
                .toList();
    }

    /** Accepts any host, which {@link Transformation} then compares with that of each request. */
    private String resolveImport(String uri, FileAccessScope accessScope) throws XPathException {
        String file = accessScope == FileAccessScope.PUBLIC
                ? new PublicUrlResolver(files.getContextPath(), null).findFile(uri, uri, files::exists)
                : null;
        if (file != null && PublicUrlResolver.hasAuthority(uri)) {
            absoluteModuleUrls.add(uri);
        }
        return file == null ? ResourcePaths.resolveAllowedPath(uri, accessScope, files) : file;
    }

    /** Reads {@code text} in place of the file, unless it is null. */
    private Source openModule(String file, @Nullable String text) throws XPathException {
        try {
            ParseErrorHandler errorHandler = new ParseErrorHandler(file);
            moduleErrorHandlers.add(errorHandler);
            SiteEntityResolver entities = new SiteEntityResolver(files, FileAccessScope.of(file));
            parserRecoveries.add(() -> errorHandler.toDiagnostics(entities.getRecoveries()));
            XMLReader parser = declarations.wrapParser(new EmbeddedStylesheetFilter(new BoundedXmlReader(entities)));
            if (browserModules != null) {
                parser = browserModules.wrapParser(parser);
            }
            InputSource input = text == null ? files.openInputSource(file) : new InputSource(new StringReader(text));
            if (text != null) {
                input.setSystemId(SiteUri.of(file));
            }
            return errorHandler.attachTo(input, compilation.wrapParser(parser));
        } catch (IOException e) {
            throw new XPathException(String.valueOf(e.getMessage()), "XTSE0165");
        }
    }

    /** If a module is malformed, only parse errors are returned: Saxon's other errors follow from them. */
    private List<Diagnostic> collectDiagnostics(Exception failure) {
        List<Diagnostic> parseErrors = moduleErrorHandlers.stream()
                .map(ParseErrorHandler::getDiagnostic)
                .filter(Objects::nonNull)
                .toList();
        if (!parseErrors.isEmpty()) {
            return parseErrors;
        }
        if (diagnostics.isEmpty()) {
            Location location = failure instanceof XPathException located ? located.getLocator() : null;
            diagnostics.add(SaxonDiagnostics.atLocation(location, path, String.valueOf(failure.getMessage())));
        }
        diagnostics.addAll(getFatalDeferredErrors());
        return diagnostics;
    }

    private void collectLiteralCalls(@Nullable Expression expression) {
        if (expression == null) {
            return;
        }
        if (expression instanceof IntegratedFunctionCall call
                && call.getArity() > 0
                && call.getArg(0) instanceof StringLiteral literal) {
            literalCalls.add(new CompiledStylesheet.LiteralCall(
                    new QName(call.getFunctionName()),
                    literal.stringify(),
                    SaxonDiagnostics.atLocation(call.getLocation(), path, "")));
        }
        expression.operands().forEach(operand -> collectLiteralCalls(operand.getChildExpression()));
    }

    private static List<StructuredQName> getParameterNames(PreparedStylesheet executable) {
        return executable.getGlobalParameters().keySet().stream()
                .filter(name -> name.getNamespaceUri().isEmpty())
                .toList();
    }
}
