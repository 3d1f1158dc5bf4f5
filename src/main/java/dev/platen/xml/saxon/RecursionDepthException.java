package dev.platen.xml.saxon;

import dev.platen.diagnostics.DiagnosticException;
import net.sf.saxon.s9api.Location;
import org.jspecify.annotations.Nullable;

/** A transformation overflowed the stack. It may succeed on a thread with a larger stack. */
public final class RecursionDepthException extends DiagnosticException {

    RecursionDepthException(@Nullable Location location, String stylesheet) {
        super(SaxonDiagnostics.atLocation(
                location, stylesheet, "templates or functions nest too deeply; the recursion may be endless"));
    }
}
