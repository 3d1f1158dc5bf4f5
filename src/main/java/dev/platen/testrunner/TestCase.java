package dev.platen.testrunner;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.headless.InputDocument;
import dev.platen.headless.RequestUrl;
import dev.platen.site.SiteUser;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/**
 * One {@code <test>}.
 *
 * @param location its position, with its name as the message
 * @param today null for the system clock
 */
record TestCase(
        Diagnostic location,
        RequestUrl url,
        @Nullable String language,
        SiteUser user,
        @Nullable LocalDate today,
        List<Fixture> fixtures,
        @Nullable InputDocument input,
        List<Expectation> expectations) {

    /** A {@code <data>}. {@code document} is empty if the source is unavailable. */
    record Fixture(Diagnostic location, String source, Optional<XdmNode> document) {}

    String getName() {
        return location.message();
    }
}
