package dev.platen.render;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.Generation;
import dev.platen.site.NotFoundException;
import dev.platen.site.PageRequest;
import dev.platen.validation.ValidationReport;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.WhitespaceRule;
import java.util.List;
import net.sf.saxon.s9api.XdmNode;

/** A file of the site: the page's template, the file that its {@code document} attribute names, or a public document. */
record FileSourceDocument(PageRequest request) implements SourceDocument {

    @Override
    public StylesheetChain loadStylesheets(Transformation transformation) {
        String path = resolvePath();
        if (!transformation.exists(path)) {
            throw createMissingFileException(path);
        }
        Generation.StylesheetChain chain =
                request.generation().resolveStylesheetChain(request.page(), path, transformation::readAuthority);
        if (chain.stylesheets().isEmpty()) {
            throw new DiagnosticException(
                    Diagnostic.inFile(path, "no stylesheet renders this document; add an xml-stylesheet instruction"));
        }
        List<CompiledStylesheet> steps = chain.stylesheets().stream()
                .map(stylesheet -> transformation.getStylesheet(stylesheet, chain.accessScope()))
                .toList();
        return new StylesheetChain(steps, chain.accessScope());
    }

    @Override
    public XdmNode loadDocument(Transformation transformation, WhitespaceRule strippingRule) {
        XdmNode document = transformation.getDocument(resolvePath(), strippingRule);
        if (document == null) {
            throw createMissingFileException(resolvePath());
        }
        return document;
    }

    @Override
    public XdmNode loadForValidation(XdmNode document) {
        return request.generation().xmlCache().parseWithLineNumbers(resolvePath());
    }

    @Override
    public RuntimeException createValidationFailure(ValidationReport report) {
        return new DiagnosticException(report.toDiagnostics(resolvePath()));
    }

    private NotFoundException createMissingFileException(String path) {
        return new NotFoundException(
                "the source document " + request.generation().toDisplayPath(path) + " does not exist");
    }

    private String resolvePath() {
        String path = request.page().resolveSourcePath(request.arguments());
        if (path == null) {
            throw new NotFoundException("the parameters do not form a valid path for document=\""
                    + request.page().document() + "\"");
        }
        return path;
    }
}
