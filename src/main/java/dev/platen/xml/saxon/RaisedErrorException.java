package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import java.util.Collection;
import java.util.List;

/** An error from {@code error()}, {@code xsl:message} or {@code xsl:assert}, whose text the stylesheet computed. */
final class RaisedErrorException extends DiagnosticException {

    RaisedErrorException(Diagnostic diagnostic) {
        super(diagnostic);
    }

    /** Any part of the text may be derived from the request, so none of it is retained. */
    @Override
    public List<Diagnostic> getDiagnosticsWithoutValues(Collection<String> knownValues) {
        return List.of(getDiagnostics().get(0).withMessage("the stylesheet raised an error; the log has its message"));
    }
}
