package dev.platen.validation;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.xml.saxon.Transformation;
import java.util.List;
import net.sf.saxon.s9api.XdmNode;

/** One {@code <validate>} element, with its compiled schemas. Immutable and thread-safe. */
public final class DocumentValidation {

    private final Diagnostic location;
    private final List<CompiledSchema> schemas;
    private final boolean continuesOnError;

    DocumentValidation(Diagnostic location, List<CompiledSchema> schemas, boolean continuesOnError) {
        this.location = location;
        this.schemas = schemas;
        this.continuesOnError = continuesOnError;
    }

    /** Whether the stylesheets also run for an invalid document. */
    public boolean continuesOnError() {
        return continuesOnError;
    }

    /**
     * Validates {@code document}, which must have line numbers and all of its whitespace, against every schema.
     *
     * @throws DiagnosticException if {@code transformation} is cancelled, since the report is then incomplete
     */
    public ValidationReport validateDocument(XdmNode document, Transformation transformation) {
        ViolationCollector violations = new ViolationCollector();
        for (CompiledSchema schema : schemas) {
            if (!violations.isFull()) {
                schema.validateDocument(document, transformation, violations);
            }
            if (transformation.isCancelled()) {
                throw new DiagnosticException(
                        location.withMessage("validation was cancelled at platen.render.timeout"));
            }
        }
        return violations.toReport();
    }
}
