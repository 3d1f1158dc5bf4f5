package dev.platen.validation;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.saxon.TreeWriter;
import dev.platen.xml.saxon.XmlEngine;
import java.util.ArrayList;
import java.util.List;
import net.sf.saxon.s9api.XdmNode;

/**
 * The result of validating one document. Warnings do not make it invalid.
 *
 * @param truncated whether the document has more than {@link #MAX_VIOLATIONS} errors or warnings
 */
public record ValidationReport(List<Violation> errors, List<Violation> warnings, boolean truncated) {

    /** The name of the stylesheet parameter that receives {@link #toDocument}. */
    public static final String PARAMETER = "validation";

    /** The limit for errors, and separately for warnings. */
    public static final int MAX_VIOLATIONS = 100;

    public boolean isValid() {
        return errors.isEmpty();
    }

    /** Returns the errors, located in {@code file}. */
    public List<Diagnostic> toDiagnostics(String file) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        errors.forEach(error -> diagnostics.add(error.toDiagnostic(file)));
        if (truncated && errors.size() == MAX_VIOLATIONS) {
            diagnostics.add(Diagnostic.inFile(file, "only the first " + MAX_VIOLATIONS + " errors are listed"));
        }
        return diagnostics;
    }

    public XdmNode toDocument(XmlEngine engine) {
        TreeWriter tree = engine.createTreeWriter()
                .startElement("validation")
                .addAttribute("valid", String.valueOf(isValid()))
                .addAttribute("truncated", String.valueOf(truncated));
        errors.forEach(error -> writeViolation("error", error, tree));
        warnings.forEach(warning -> writeViolation("warning", warning, tree));
        return tree.endElement().finish();
    }

    private static void writeViolation(String elementName, Violation violation, TreeWriter tree) {
        tree.startElement(elementName)
                .addAttribute("line", String.valueOf(violation.line()))
                .addAttribute("column", String.valueOf(violation.column()))
                .addAttribute("path", violation.path());
        if (violation.rule() != null) {
            tree.addAttribute("rule", violation.rule());
        }
        tree.addText(violation.message()).endElement();
    }
}
