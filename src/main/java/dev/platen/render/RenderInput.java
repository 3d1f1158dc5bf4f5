package dev.platen.render;

import dev.platen.site.PageInput;
import dev.platen.site.PageRequest;
import dev.platen.validation.ValidationReport;
import dev.platen.xml.saxon.Inspection;
import java.util.HashMap;
import java.util.Map;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a renderer needs for one page, collected before the renderer is borrowed.
 *
 * @param inputs the values of sources and forms, by stylesheet parameter name
 * @param inspection records the render; null for an ordinary one
 */
public record RenderInput(
        PageRequest request,
        SourceDocument source,
        Map<String, PageInput> inputs,
        @Nullable Inspection inspection) {

    public RenderInput(PageRequest request, SourceDocument source, Map<String, PageInput> inputs) {
        this(request, source, inputs, null);
    }

    /** Returns a copy whose render {@code newInspection} records. */
    public RenderInput withInspection(Inspection newInspection) {
        Map<String, XdmValue> pageValues = new HashMap<>(request.arguments().values());
        request.arguments().sequences().forEach((name, sequence) -> pageValues.put(name, new XdmValue(sequence)));
        inputs.forEach((name, input) -> pageValues.put(name, input.value()));
        newInspection.setPageValues(pageValues);
        return new RenderInput(request, source, inputs, newInspection);
    }

    /** Returns a copy whose stylesheets get {@code report} as {@code $validation}. */
    public RenderInput withValidationReport(ValidationReport report) {
        Map<String, PageInput> extendedInputs = new HashMap<>(inputs);
        extendedInputs.put(
                ValidationReport.PARAMETER,
                new PageInput(report.toDocument(request.generation().xmlCache().getEngine()), report));
        return new RenderInput(request, source, extendedInputs, inspection);
    }

    /** Returns the {@linkplain PageInput#version version} of each input, by name. */
    public Map<String, Object> getInputVersions() {
        if (inputs.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> versions = new HashMap<>();
        inputs.forEach((name, input) -> versions.put(name, input.version()));
        return versions;
    }
}
