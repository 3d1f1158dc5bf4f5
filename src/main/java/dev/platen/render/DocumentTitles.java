package dev.platen.render;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.PageRequest;
import java.util.HashMap;
import java.util.Map;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import org.springframework.stereotype.Component;

/**
 * The {@code title-select} expressions of a generation.
 *
 * @param selects by the path of the page's template
 */
record DocumentTitles(Map<String, Select> selects) {

    record Select(XPathExecutable expression, Diagnostic location) {}

    /** Returns the first item that the page selects in {@code document}, with normalized whitespace, or "". */
    static String selectTitle(PageRequest request, XdmNode document) {
        DocumentTitles titles = request.generation().getPart(DocumentTitles.class);
        Select select =
                titles == null ? null : titles.selects.get(request.page().file());
        if (select == null) {
            return "";
        }
        try {
            XPathSelector selector = select.expression().load();
            selector.setContextItem(document);
            XdmItem title = selector.evaluateSingle();
            return title == null ? "" : title.getStringValue().strip().replaceAll("\\s+", " ");
        } catch (SaxonApiException e) {
            throw new DiagnosticException(select.location().withMessage("title-select failed: " + e.getMessage()));
        }
    }

    @Component
    static class Reader implements RefreshListener {

        @Override
        public void validate(GenerationCandidate candidate) {
            Map<String, Select> selects = new HashMap<>();
            candidate.getTemplates().forEach((page, template) -> {
                XPathExecutable expression = template.compileXPath(
                        "title-select", candidate.getGeneration().xmlCache().getEngine());
                if (expression != null) {
                    selects.put(page.file(), new Select(expression, template.createDiagnostic("")));
                }
            });
            candidate.attachPart(new DocumentTitles(Map.copyOf(selects)));
        }
    }
}
