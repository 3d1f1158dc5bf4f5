package dev.platen.validation;

import dev.platen.xml.saxon.Transformation;
import net.sf.saxon.s9api.XdmNode;

/** A schema in one schema language, compiled with all of its modules. Thread-safe. */
interface CompiledSchema {

    /** Reports the violations in {@code document}. {@code transformation} provides files and cancellation. */
    void validateDocument(XdmNode document, Transformation transformation, ViolationCollector violations);
}
