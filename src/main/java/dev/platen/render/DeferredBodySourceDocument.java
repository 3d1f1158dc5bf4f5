package dev.platen.render;

import static java.util.Objects.requireNonNull;

import dev.platen.render.body.BodyDocument;
import dev.platen.site.PageRequest;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.WhitespaceRule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/**
 * A client's document that is fetched only if the page is rendered, so that a page cache hit costs no fetch. It is as
 * untrusted as a request body. Not thread-safe.
 */
public final class DeferredBodySourceDocument implements SourceDocument {

    private final PageRequest request;
    private final Supplier<BodyDocument> fetcher;
    private @Nullable BodySourceDocument delegate;

    public DeferredBodySourceDocument(PageRequest request, Supplier<BodyDocument> fetcher) {
        this.request = request;
        this.fetcher = fetcher;
    }

    @Override
    public void acquireContent() {
        delegate = new BodySourceDocument(request, fetcher.get());
    }

    @Override
    public void releaseContent() {
        try {
            requireNonNull(delegate).body().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public StylesheetChain loadStylesheets(Transformation transformation) {
        return requireNonNull(delegate).loadStylesheets(transformation);
    }

    @Override
    public XdmNode loadDocument(Transformation transformation, WhitespaceRule strippingRule) {
        return requireNonNull(delegate).loadDocument(transformation, strippingRule);
    }
}
