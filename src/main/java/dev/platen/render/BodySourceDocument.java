package dev.platen.render;

import dev.platen.render.body.BodyDocument;
import dev.platen.render.body.BodyParser;
import dev.platen.site.PageRequest;
import dev.platen.validation.SiteValidations;
import dev.platen.xml.saxon.Transformation;
import dev.platen.xml.saxon.WhitespaceRule;
import net.sf.saxon.s9api.XdmNode;

/** A document that a client sent. The page's stylesheets render it; its own {@code xml-stylesheet} is ignored. */
record BodySourceDocument(PageRequest request, BodyDocument body) implements SourceDocument {

    @Override
    public StylesheetChain loadStylesheets(Transformation transformation) {
        return new FileSourceDocument(request).loadStylesheets(transformation);
    }

    @Override
    public XdmNode loadDocument(Transformation transformation, WhitespaceRule strippingRule) {
        // Validation needs the whitespace; the transformation then strips it.
        boolean validated = SiteValidations.findValidation(request.generation(), request.page()) != null;
        return new BodyParser(body, request.generation().xmlCache().getEngine(), transformation::isCancelled)
                .parseDocument(validated ? WhitespaceRule.PRESERVE_ALL : strippingRule, validated);
    }
}
