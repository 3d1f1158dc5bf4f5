package dev.platen.xml.saxon;

import dev.platen.xml.FileAccessScope;
import dev.platen.xml.parser.BoundedXmlReader;
import dev.platen.xml.parser.SiteEntityResolver;
import dev.platen.xml.saxon.optimizer.StylesheetOptimizer;
import dev.platen.xml.saxon.xslt1.Xslt1Configuration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.sf.saxon.functions.FunctionLibraryList;
import net.sf.saxon.functions.SystemFunction;
import net.sf.saxon.functions.Trace;
import net.sf.saxon.functions.TransformFn;
import net.sf.saxon.functions.registry.BuiltInFunctionSet;
import net.sf.saxon.functions.registry.UseWhen30FunctionSet;
import net.sf.saxon.functions.registry.VendorFunctionSetHE;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.trans.XPathException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.XMLReader;

/**
 * A Saxon configuration with no file or network access. Each compilation and each transformation has a resolver that is
 * bound to a {@link FileAccessScope}; a request that bypasses that resolver is rejected here.
 */
class SandboxedSaxonConfiguration extends Xslt1Configuration {

    /** These functions create another Saxon instance, with a configuration that the stylesheet chooses. Outside static expressions, {@link TransformFunction} replaces {@code transform()}. */
    private static final Set<String> HIDDEN_FUNCTIONS = Set.of("transform", "load-xquery-module");

    private final BuiltInFunctionSet vendorFunctions =
            new FilteredFunctionSet(VendorFunctionSetHE.getInstance(), Set.of("doc"));
    private final Map<BuiltInFunctionSet, BuiltInFunctionSet> sandboxedSets = new ConcurrentHashMap<>();
    private final UseWhen30FunctionSet useWhenFunctions = new UseWhen30FunctionSet(31) {
        @Override
        public @Nullable Entry getFunctionDetails(String name, int arity) {
            return HIDDEN_FUNCTIONS.contains(name) ? null : super.getFunctionDetails(name, arity);
        }
    };

    SandboxedSaxonConfiguration() {
        // Also stops environment variables and system properties.
        setBooleanProperty(Feature.ALLOW_EXTERNAL_FUNCTIONS, false);
        setResourceResolver(StaticResources::resolveDocument);
        setUnparsedTextURIResolver(StaticResources::resolveText);
        setCollectionFinder((context, uri) -> {
            throw new XPathException("collection() can be called only while a page is rendered", "FODC0002");
        });
    }

    @Override
    public XMLReader getSourceParser() {
        return new BoundedXmlReader(SiteEntityResolver.NONE);
    }

    @Override
    public synchronized XMLReader getStyleParser() {
        return getSourceParser();
    }

    @Override
    public synchronized void reuseSourceParser(XMLReader parser) {
        // Not pooled: a new parser is cheap, and a reused one would retain its handlers.
    }

    @Override
    public synchronized void reuseStyleParser(XMLReader parser) {
        // Not pooled, like source parsers.
    }

    @Override
    public BuiltInFunctionSet getXSLTFunctionSet(int version) {
        return sandboxFunctions(super.getXSLTFunctionSet(version));
    }

    @Override
    public BuiltInFunctionSet getXPathFunctionSet(int version) {
        return sandboxFunctions(super.getXPathFunctionSet(version));
    }

    @Override
    public synchronized UseWhen30FunctionSet getUseWhenFunctionLibrary(int version) {
        return useWhenFunctions;
    }

    @Override
    public BuiltInFunctionSet getVendorFunctionSet() {
        return vendorFunctions;
    }

    @Override
    protected FunctionLibraryList makeBuiltInExtensionLibraryList(int version) {
        FunctionLibraryList libraries = super.makeBuiltInExtensionLibraryList(version);
        libraries
                .getLibraryList()
                .replaceAll(library -> library instanceof VendorFunctionSetHE ? vendorFunctions : library);
        return libraries;
    }

    private BuiltInFunctionSet sandboxFunctions(BuiltInFunctionSet functions) {
        return sandboxedSets.computeIfAbsent(
                functions, all -> new FilteredFunctionSet(all, Set.of("load-xquery-module")));
    }

    private static final class FilteredFunctionSet extends BuiltInFunctionSet {

        private final BuiltInFunctionSet delegate;
        private final Set<String> hiddenNames;

        FilteredFunctionSet(BuiltInFunctionSet delegate, Set<String> hiddenNames) {
            this.delegate = delegate;
            this.hiddenNames = hiddenNames;
        }

        @Override
        public @Nullable Entry getFunctionDetails(String name, int arity) {
            return hiddenNames.contains(name) ? null : delegate.getFunctionDetails(name, arity);
        }

        @Override
        public SystemFunction makeFunction(String name, int arity) throws XPathException {
            SystemFunction function = super.makeFunction(name, arity);
            if (function instanceof TransformFn) {
                return new TransformFunction(function);
            }
            return function instanceof Trace
                    ? new TraceFunction(function)
                    : StylesheetOptimizer.optimizeFunction(function);
        }

        @Override
        public NamespaceUri getNamespace() {
            return delegate.getNamespace();
        }

        @Override
        public String getConventionalPrefix() {
            return delegate.getConventionalPrefix();
        }
    }
}
