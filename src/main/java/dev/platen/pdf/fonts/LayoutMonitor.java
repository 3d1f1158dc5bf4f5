package dev.platen.pdf.fonts;

import dev.platen.diagnostics.DiagnosticException;

/** What a font needs from the document that it belongs to. */
public interface LayoutMonitor {

    /** Throws if the render has failed, has timed out or has exhausted the heap. */
    void checkCancelled();

    /** Records a failure at the text being laid out, and returns the exception to throw. */
    DiagnosticException fail(String message);
}
