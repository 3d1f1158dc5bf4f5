package dev.platen.diagnostics;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Thrown for errors in a site's files. The message lists the diagnostics, one per line. */
public class DiagnosticException extends RuntimeException {

    private final List<Diagnostic> diagnostics;

    public DiagnosticException(Diagnostic diagnostic) {
        this(List.of(diagnostic));
    }

    public DiagnosticException(Collection<Diagnostic> diagnostics) {
        super(null, null, false, false);
        Map<String, Diagnostic> byText = new LinkedHashMap<>();
        diagnostics.forEach(diagnostic -> byText.putIfAbsent(diagnostic.toString(), diagnostic));
        this.diagnostics =
                byText.values().stream().sorted(Diagnostic.BY_LOCATION).toList();
    }

    /** Returns the diagnostics by file, line and column. Of those that differ only in their trace, it has the first. */
    public List<Diagnostic> getDiagnostics() {
        return diagnostics;
    }

    /**
     * Returns the diagnostics without the text that may come from a request.
     *
     * @param knownValues the values of the request's parameters
     */
    public List<Diagnostic> getDiagnosticsWithoutValues(Collection<String> knownValues) {
        return diagnostics.stream()
                .map(diagnostic -> diagnostic.withMessage(ValueMasker.maskValues(diagnostic.message(), knownValues)))
                .toList();
    }

    /** Like {@link #getMessage}, with the input and the stack of each run-time error. */
    public String formatWithTraces() {
        return diagnostics.stream().map(Diagnostic::formatWithTrace).collect(Collectors.joining("\n"));
    }

    @Override
    public String getMessage() {
        return diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
    }
}
