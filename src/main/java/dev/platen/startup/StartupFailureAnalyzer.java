package dev.platen.startup;

import dev.platen.diagnostics.DiagnosticException;
import dev.platen.diagnostics.StartupException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;

/** Reports an invalid setting or site at startup. Site errors have the same format as in a rejected refresh. */
class StartupFailureAnalyzer implements FailureAnalyzer {

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        BindException innermostBindFailure = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StartupException startupFailure) {
                return new FailureAnalysis(startupFailure.getMessage(), startupFailure.getAction(), startupFailure);
            }
            if (cause instanceof DiagnosticException siteFailure) {
                return new FailureAnalysis(
                        "The site does not load:\n\n" + siteFailure.getMessage(),
                        "Correct these files and start again.",
                        siteFailure);
            }
            if (cause instanceof BindException bindFailure) {
                innermostBindFailure = bindFailure;
            }
        }
        return innermostBindFailure == null ? null : BindFailureFormatter.analyzeFailure(innermostBindFailure);
    }
}
