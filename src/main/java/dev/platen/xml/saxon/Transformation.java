package dev.platen.xml.saxon;

import static java.util.Objects.requireNonNull;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.DependencyRecorder;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.FileDependency;
import dev.platen.xml.LoadResult;
import dev.platen.xml.PublicUrlResolver;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.XmlDocumentProvider;
import dev.platen.xml.saxon.optimizer.StableDocumentOrder;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.DateTimeValue;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a stylesheet chain, on one thread. It records all inputs of the result other than the parameters.
 * Only {@link #cancel} may be called from another thread.
 */
public final class Transformation {

    /** Supplies the values of global parameters. Called only for the parameters that a stylesheet declares. */
    @FunctionalInterface
    public interface Parameters {

        /** Returns null to use the stylesheet's default. */
        @Nullable
        XdmValue get(String name);
    }

    private record DocumentKey(String path, WhitespaceRule whitespaceRule) {}

    private record ListingKey(String directory, boolean recursive) {}

    private static final int MAX_RECOVERY_COUNT = 100;

    private final Set<Diagnostic> recoveries = new HashSet<>();
    private final Set<String> recoveredPaths = new HashSet<>();
    private final XmlDocumentProvider xml;
    private final Clock clock;
    private final Object host;

    /** Ordered, so that a directory is checked before its files, whose versions its listing renews. */
    private final Set<FileDependency> contentDependencies = new LinkedHashSet<>();

    private final Map<DocumentKey, LoadResult<XdmNode>> documents = new HashMap<>();
    private final StableDocumentOrder documentOrder = new StableDocumentOrder();
    private final Map<ListingKey, Optional<List<String>>> listings = new HashMap<>();
    private Function<Supplier<CompiledStylesheet>, CompiledStylesheet> compilationRunner = Supplier::get;
    private @Nullable ResultDocumentCollector resultDocumentCollector;
    private @Nullable DateTimeValue now;
    private @Nullable String authority;
    private @Nullable String lastProducer;
    private Supplier<Collection<String>> parameterNames = List::of;
    private boolean dependsOnAuthority;
    private boolean repeatable = true;
    private @Nullable Inspection inspection;
    private volatile boolean cancelled;

    /** Extension functions obtain {@code host} from {@link #getHost}. */
    public Transformation(XmlDocumentProvider xml, Clock clock, Object host) {
        this.xml = xml;
        this.clock = clock;
        this.host = host;
    }

    /** Returns the transformation in which an extension function is called. */
    public static Transformation of(XPathContext context) throws XPathException {
        if (context.getController() instanceof StylesheetStepXsltController step) {
            return step.getTransformation();
        }
        throw new XPathException("this function can be called only while a page is rendered");
    }

    public <T> T getHost(Class<T> type) {
        return type.cast(host);
    }

    /** Returns the same node throughout the transformation, or null if {@code path} does not exist. */
    public @Nullable XdmNode getDocument(String path, WhitespaceRule whitespaceRule) {
        LoadResult<XdmNode> document = documents.computeIfAbsent(new DocumentKey(path, whitespaceRule), unused -> {
            LoadResult<XdmNode> loaded = xml.getDocument(path, whitespaceRule);
            contentDependencies.addAll(loaded.contentDependencies());
            return loaded;
        });
        return document.isMissing() ? null : document.getOrThrow();
    }

    /** As {@link #getDocument}, but a valid document that the transformation has not read yet can be garbage-collected. */
    @Nullable
    XdmNode getUnretainedDocument(String path, WhitespaceRule whitespaceRule) {
        DocumentKey key = new DocumentKey(path, whitespaceRule);
        boolean wasRead = documents.containsKey(key);
        XdmNode document = getDocument(path, whitespaceRule);
        if (!wasRead && requireNonNull(documents.get(key)).diagnostics().isEmpty()) {
            documents.remove(key);
        }
        return document;
    }

    /** As {@link SiteFiles#listDirectory}. Returns the same paths throughout the transformation. */
    @Nullable
    List<String> listDirectory(String directory, boolean recursive) {
        return listings.computeIfAbsent(new ListingKey(directory, recursive), unused -> {
                    List<String> paths = xml.getFiles().listDirectory(directory, recursive);
                    if (SiteFiles.isContent(directory)) {
                        contentDependencies.add(FileDependency.ofListing(directory, recursive, paths));
                    }
                    return Optional.ofNullable(paths);
                })
                .orElse(null);
    }

    /** Returns the site path of the absolute {@code uri} after the catalog, or throws FODC0002 outside {@code accessScope}. */
    String resolveAllowedPath(String uri, FileAccessScope accessScope) throws XPathException {
        DependencyRecorder recorder = new DependencyRecorder(xml.getFiles());
        try {
            return ResourcePaths.resolveAllowedPath(uri, accessScope, recorder);
        } finally {
            addContentDependencies(recorder);
        }
    }

    private void addContentDependencies(DependencyRecorder recorder) {
        recorder.getDependencies().stream().filter(FileDependency::isContent).forEach(contentDependencies::add);
    }

    /** Sets what runs the compilation of each file that {@code transform()} names. */
    public void setCompilationRunner(Function<Supplier<CompiledStylesheet>, CompiledStylesheet> runner) {
        compilationRunner = runner;
    }

    /** Returns a stylesheet of {@code transform()}. */
    CompiledStylesheet getStylesheet(DynamicStylesheet definition) {
        Supplier<CompiledStylesheet> compilation = () -> {
            LoadResult<CompiledStylesheet> stylesheet = definition.isPlainFile()
                    ? xml.getStylesheet(definition.path(), definition.accessScope())
                    : xml.getDynamicStylesheet(definition);
            contentDependencies.addAll(stylesheet.contentDependencies());
            return checkModuleOrigins(stylesheet.getOrThrow());
        };
        return definition.text() == null ? compilationRunner.apply(compilation) : compilation.get();
    }

    /** Makes the stylesheets write their secondary results to {@code collector}. Without one, writing any is an error. */
    public void setResultDocumentCollector(ResultDocumentCollector collector) {
        resultDocumentCollector = collector;
    }

    @Nullable
    ResultDocumentCollector getResultDocumentCollector() {
        return resultDocumentCollector;
    }

    public CompiledStylesheet getStylesheet(String path, FileAccessScope accessScope) {
        LoadResult<CompiledStylesheet> stylesheet = xml.getStylesheet(path, accessScope);
        contentDependencies.addAll(stylesheet.contentDependencies());
        CompiledStylesheet compiled = checkModuleOrigins(stylesheet.getOrThrow());
        return inspection == null ? compiled : inspection.selectStylesheet(compiled, accessScope, xml.getFiles());
    }

    /** Makes {@code newInspection} record this transformation. Call it before any stylesheet is loaded. */
    public void setInspection(Inspection newInspection) {
        inspection = newInspection;
        newInspection.startRecording();
    }

    @Nullable
    Inspection getInspection() {
        return inspection;
    }

    /** Sets the host and port of the request, on which an absolute URL references a file of {@code public/}. */
    public void setAuthority(@Nullable String authority) {
        this.authority = authority;
    }

    /** Returns the value of {@link #setAuthority}, on which the result then depends. */
    public @Nullable String readAuthority() {
        dependsOnAuthority = true;
        return authority;
    }

    public boolean dependsOnAuthority() {
        return dependsOnAuthority;
    }

    /** A compiled stylesheet is shared by all host names, so the origins of its modules are checked for each request. */
    private CompiledStylesheet checkModuleOrigins(CompiledStylesheet stylesheet) {
        for (String url : stylesheet.absoluteModuleUrls()) {
            if (findPublicFile(url) == null) {
                throw new DiagnosticException(Diagnostic.inFile(
                        stylesheet.path(),
                        "the module " + url.replaceFirst("^public:", "") + " is not on the host of the request"));
            }
        }
        return stylesheet;
    }

    /** See {@link PublicUrlResolver#findFile}. */
    @Nullable
    String findPublicFile(String uri) {
        String contextPath = xml.getFiles().getContextPath();
        String file = new PublicUrlResolver(contextPath, null).findFile(uri, uri, this::exists);
        if (file == null || !PublicUrlResolver.hasAuthority(uri)) {
            return file;
        }
        return new PublicUrlResolver(contextPath, readAuthority()).findFile(uri, uri, this::exists);
    }

    public boolean exists(String path) {
        FileDependency dependency = FileDependency.of(path, xml.getFiles());
        if (dependency.isContent()) {
            contentDependencies.add(dependency);
        }
        return dependency.version() != null;
    }

    SiteFiles getFiles() {
        return xml.getFiles();
    }

    /** Returns the roots of the files that this transformation has read. */
    List<NodeInfo> listDocuments() {
        return documents.values().stream()
                .flatMap(document -> Stream.ofNullable(document.value()))
                .map(XdmNode::getUnderlyingNode)
                .toList();
    }

    /** Sets the names that {@link Parameters} can supply. They are read only to explain an error. */
    public void setParameterNames(Supplier<Collection<String>> names) {
        parameterNames = names;
    }

    Collection<String> getParameterNames() {
        return parameterNames.get();
    }

    /** Returns the stylesheet whose result the current step transforms, or null during the first step. */
    @Nullable
    String getLastProducer() {
        return lastProducer;
    }

    StableDocumentOrder getDocumentOrder() {
        return documentOrder;
    }

    InputStream open(String path) throws IOException {
        DependencyRecorder recorder = new DependencyRecorder(xml.getFiles());
        try {
            return recorder.open(path);
        } finally {
            addContentDependencies(recorder);
        }
    }

    /**
     * Passes {@code source} through each stylesheet of {@code chain}. The last one runs when the result is written.
     *
     * @throws DiagnosticException if a stylesheet fails
     */
    public ChainResult run(
            XdmNode source, List<CompiledStylesheet> chain, FileAccessScope accessScope, Parameters parameters) {
        NodeInfo input = source.getUnderlyingNode();
        for (CompiledStylesheet step : chain.subList(0, chain.size() - 1)) {
            input = new StylesheetStepXsltController(this, step, accessScope).transformToTree(input, parameters);
            lastProducer = step.path();
        }
        return new ChainResult(
                new StylesheetStepXsltController(this, chain.get(chain.size() - 1), accessScope), input, parameters);
    }

    /** Returns the time, which is constant within a transformation, and marks the transformation as unrepeatable. */
    public DateTimeValue getCurrentDateTime() {
        markUnrepeatable();
        if (now == null) {
            now = DateTimeValue.fromOffsetDateTime(OffsetDateTime.now(clock));
        }
        return now;
    }

    /** Called by a nondeterministic function, so that the result is not cached. */
    public void markUnrepeatable() {
        repeatable = false;
    }

    /** Whether the same parameters and files would give the same result. */
    public boolean isRepeatable() {
        return repeatable;
    }

    /** Returns the content files that the transformation read or found missing. */
    public List<FileDependency> getContentDependencies() {
        return List.copyOf(contentDependencies);
    }

    /**
     * Returns the parse errors that did not fail the transformation, as in {@code doc-available()} and {@code xsl:try}.
     */
    public List<Diagnostic> getDocumentDiagnostics() {
        List<Diagnostic> diagnostics = new ArrayList<>();
        documents.forEach((key, document) -> {
            if (!document.isMissing() && !recoveredPaths.contains(key.path())) {
                diagnostics.addAll(document.diagnostics());
            }
        });
        return diagnostics;
    }

    /** Records that {@code document()} returned no nodes for {@code path}, which is null outside the site. */
    void addRecovery(@Nullable String path, Diagnostic recovery) {
        if (path != null) {
            recoveredPaths.add(path);
        }
        if (recoveries.size() < MAX_RECOVERY_COUNT) {
            recoveries.add(recovery);
        }
    }

    /** Returns the errors in documents that were ignored as a browser ignores them. */
    public List<Diagnostic> getRecoveries() {
        List<Diagnostic> diagnostics = new ArrayList<>(recoveries);
        for (LoadResult<XdmNode> document : documents.values()) {
            if (document.value() != null) {
                diagnostics.addAll(XmlEngine.getRecoveries(document.value()));
            }
        }
        return diagnostics;
    }

    /** Makes the transformation fail at its next template, function call or loop iteration. */
    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }
}
