package dev.platen.uploads;

import dev.platen.diagnostics.NameSuggester;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads the {@code <download>} or {@code <document>} of each page. */
@Component
class StoredFilePagesReader implements RefreshListener {

    @Override
    public void validate(GenerationCandidate candidate) {
        Map<String, StoredFilePages.FileReference> references = new HashMap<>();
        candidate.getTemplates().forEach((page, template) -> {
            DefinitionElement download = template.getChild("download");
            DefinitionElement element = download == null ? template.getChild("document") : download;
            if (element == null) {
                return;
            }
            reportConflicts(element, template);
            String data = element.getAttribute("data");
            String column = element.getAttribute("column");
            if (data == null || column == null) {
                return;
            }
            List<String> dataNames = template.getChildren("data").stream()
                    .flatMap(binding -> Stream.ofNullable(
                            binding.getAttribute(binding.getAttribute("name") == null ? "source" : "name")))
                    .toList();
            if (!dataNames.contains(data)) {
                element.report(
                        "this page has no <data> named \"" + data + "\"" + NameSuggester.suggest(data, dataNames));
            }
            references.put(
                    page.file(),
                    new StoredFilePages.FileReference(data, column, download != null, element.createDiagnostic("")));
        });
        candidate.attachPart(new StoredFilePages(Map.copyOf(references)));
    }

    private static void reportConflicts(DefinitionElement element, DefinitionElement template) {
        if (template.getAttribute("document") != null) {
            element.report("a page cannot have both <" + element.getName() + "> and a document attribute");
        }
        List<String> conflicts = element.getName().equals("download")
                ? List.of("body", "csv", "document", "form", "validate")
                : List.of("body", "csv");
        conflicts.stream()
                .filter(name -> !template.getChildren(name).isEmpty())
                .forEach(name ->
                        element.report("a page cannot have both <" + element.getName() + "> and <" + name + ">"));
    }
}
