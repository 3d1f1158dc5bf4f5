package dev.platen.proxy;

import static java.util.Objects.requireNonNull;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.render.SourceDocument;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.XmlDocumentProvider;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.WhitespaceRule;
import java.util.List;
import net.sf.saxon.s9api.XdmNode;

/**
 * The XML response of an upstream, as the first stage of the page pipeline.
 *
 * @param stylesheets the paths that the route names, or the URL that the document names
 */
record UpstreamSourceDocument(
        String uri, List<String> stylesheets, FileAccessScope accessScope, UpstreamFiles files, UpstreamXmlCache cache)
        implements SourceDocument {

    @Override
    public XmlDocumentProvider selectXmlProvider(XmlDocumentProvider siteXml) {
        return cache.createProvider(files, uri);
    }

    @Override
    public StylesheetChain loadStylesheets(Transformation transformation) {
        List<CompiledStylesheet> steps = stylesheets.stream()
                .map(path -> transformation.getStylesheet(path, accessScope))
                .toList();
        return new StylesheetChain(steps, accessScope);
    }

    @Override
    public XdmNode loadDocument(Transformation transformation, WhitespaceRule strippingRule) {
        XdmNode document = requireNonNull(transformation.getDocument(uri, strippingRule));
        if (files.hasUnknownResources()) {
            throw new DiagnosticException(Diagnostic.inFile(uri, "a stylesheet module or DTD has not been fetched"));
        }
        return document;
    }
}
