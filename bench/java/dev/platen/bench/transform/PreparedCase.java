package dev.platen.bench.transform;

/** A compiled stylesheet and the bytes of its source document. */
@FunctionalInterface
interface PreparedCase {

    /** Parses the document, transforms it and serializes the result. */
    byte[] transform() throws Exception;
}
