package dev.platen.xml.saxon.optimizer;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.PreparedStylesheet;
import net.sf.saxon.event.PipelineConfiguration;
import net.sf.saxon.expr.PackageData;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.expr.accum.AccumulatorManager;
import net.sf.saxon.expr.instruct.Bindery;
import net.sf.saxon.expr.instruct.GlobalVariable;
import net.sf.saxon.om.DocumentKey;
import net.sf.saxon.om.DocumentPool;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.s9api.HostLanguage;
import net.sf.saxon.trans.UncheckedXPathException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.trans.XsltController;
import org.jspecify.annotations.Nullable;

/**
 * The controller of one transformation with an optimized stylesheet, on one thread. It records the inputs of a
 * computation that {@link ScopeAnalyzer} has admitted, and prevents memoization if one is request-specific: a subclass
 * calls {@link #markRequestDependent} whenever it returns request state.
 */
public abstract class DependencyTrackingXsltController extends XsltController {

    private record DocumentRead(String path, NodeInfo document) implements TrackedValue.Input {
        @Override
        public boolean isUnchangedIn(DependencyTrackingXsltController controller, XPathContext context) {
            boolean isSame = controller.getSiteDocument(path) == document;
            if (isSame) {
                controller.unpooledDocuments.add(document);
            }
            return isSame;
        }
    }

    private static final class TrackingFrame {
        final Set<TrackedValue.Input> inputs = new LinkedHashSet<>();
        boolean isRequestDependent;
    }

    private final StableDocumentOrder documentOrder;
    private final Map<Object, Object> transformationState = new HashMap<>();
    private final Set<NodeInfo> unpooledDocuments = new LinkedHashSet<>();
    private @Nullable TrackingFrame currentFrame;
    private @Nullable PipelineConfiguration pipeline;

    protected DependencyTrackingXsltController(PreparedStylesheet executable, StableDocumentOrder documentOrder) {
        super(executable.getConfiguration(), executable);
        this.documentOrder = documentOrder;
    }

    static DependencyTrackingXsltController of(XPathContext context) {
        return (DependencyTrackingXsltController) context.getController();
    }

    /** Resolves {@code href} to a site path, or returns null if it is outside the site or has a fragment identifier. */
    protected abstract @Nullable String resolvePath(String href, String baseUri);

    /** Returns the same node on each call, or null if the file is missing, malformed or outside the access scope. */
    protected abstract @Nullable NodeInfo getSiteDocument(String path);

    /** As {@link #setGlobalContextItem}. The tree of {@code source} precedes all trees that are not yet registered. */
    protected final void setSource(NodeInfo source) throws XPathException {
        setGlobalContextItem(source, source.getTreeInfo().getSpaceStrippingRule() == getSpaceStrippingRule());
        documentOrder.registerTree(source);
        if (source.getSystemId() != null) {
            unpooledDocuments.add(source);
        }
    }

    /** Prevents the computation in progress from being memoized. */
    protected final void markRequestDependent() {
        if (currentFrame != null) {
            currentFrame.isRequestDependent = true;
        }
    }

    final void recordInput(TrackedValue.Input input) {
        if (currentFrame != null) {
            currentFrame.inputs.add(input);
        }
    }

    /** Runs {@code computation} and records its inputs. The caller must propagate them to an enclosing computation. */
    final <T> TrackedValue<T> trackDependencies(TrackedValue.Computation<T> computation) throws XPathException {
        TrackingFrame outer = currentFrame;
        TrackingFrame inner = new TrackingFrame();
        currentFrame = inner;
        boolean failed = true;
        try {
            T value = computation.compute();
            failed = false;
            return new TrackedValue<>(value, List.copyOf(inner.inputs), inner.isRequestDependent);
        } finally {
            currentFrame = outer;
            if (failed) {
                // An xsl:try may convert the failure to a value.
                markRequestDependent();
            }
        }
    }

    /** Returns a map in which expressions store state for the rest of this transformation. */
    final Map<Object, Object> getTransformationState() {
        return transformationState;
    }

    /** Returns null if Saxon must load the document or report the error. */
    final @Nullable NodeInfo findDocument(String href, @Nullable String baseUri) {
        String path = baseUri == null ? null : resolvePath(href, baseUri);
        NodeInfo document = path == null ? null : getSiteDocument(path);
        if (path != null && document != null) {
            recordInput(new DocumentRead(path, document));
            unpooledDocuments.add(document);
        }
        return document;
    }

    /** Returns the pipeline configuration that all temporary trees of this transformation share. */
    final PipelineConfiguration getPipeline() {
        if (pipeline == null) {
            pipeline = makePipelineConfiguration();
            pipeline.setHostLanguage(HostLanguage.XSLT);
        }
        return pipeline;
    }

    final StableDocumentOrder getDocumentOrder() {
        markRequestDependent();
        return documentOrder;
    }

    /** Binds {@code value} in Saxon's bindery. Returns the bound value, which is an earlier one if there was any. */
    final GroundedValue bindVariable(GlobalVariable variable, GroundedValue value) {
        return super.getBindery(variable.getPackageData()).saveGlobalVariableValue(variable, value);
    }

    // Saxon's per-transformation caches. Their values were computed without dependency tracking.

    @Override
    public synchronized Bindery getBindery(PackageData packageData) {
        markRequestDependent();
        return super.getBindery(packageData);
    }

    @Override
    public synchronized @Nullable Object getUserData(Object key, String name) {
        markRequestDependent();
        return super.getUserData(key, name);
    }

    @Override
    public AccumulatorManager getAccumulatorManager() {
        markRequestDependent();
        return super.getAccumulatorManager();
    }

    @Override
    public DocumentPool getDocumentPool() {
        markRequestDependent();
        DocumentPool pool = super.getDocumentPool();
        // document-uri() reads the pool.
        for (NodeInfo document : unpooledDocuments) {
            DocumentKey key = new DocumentKey(document.getSystemId());
            if (pool.find(key) == null) {
                try {
                    pool.add(document.getTreeInfo(), key);
                } catch (XPathException e) {
                    throw new UncheckedXPathException(e);
                }
            }
        }
        unpooledDocuments.clear();
        return pool;
    }
}
