package dev.platen.testrunner;

import dev.platen.diagnostics.Diagnostic;
import java.time.Duration;
import java.util.List;

/**
 * The result of one test.
 *
 * @param location the test's position, with its name as the message
 * @param failures empty if it passed
 * @param messages the output of {@code xsl:message} and {@code trace()}
 */
public record TestResult(Diagnostic location, List<Diagnostic> failures, List<String> messages, Duration duration) {

    public boolean hasFailed() {
        return !failures.isEmpty();
    }
}
