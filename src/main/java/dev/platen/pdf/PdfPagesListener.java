package dev.platen.pdf;

import dev.platen.pdf.fonts.FontCatalog;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.PageFormat;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Reads the PDF pages and {@code fonts/} of a candidate generation, so that an error in them rejects the refresh. */
@Component
final class PdfPagesListener implements RefreshListener {

    @Override
    public void validate(GenerationCandidate candidate) {
        Map<String, PdfOptions> options = new HashMap<>();
        candidate.getTemplates().forEach((page, template) -> {
            DefinitionElement element = template.getChild("pdf");
            if (page.format() == PageFormat.PDF) {
                options.put(page.file(), PdfOptions.read(element));
            } else if (element != null) {
                element.report("<pdf> applies only to a page with format=\"pdf\"");
            }
        });
        if (!options.isEmpty()) {
            FontCatalog fonts =
                    FontCatalog.read(candidate.getGeneration().files().application(), candidate::report);
            candidate.attachPart(new PdfPages(Map.copyOf(options), fonts));
        }
    }
}
