/** Compares XSLT processors in one JVM, from the bytes of a document to the bytes of the result. */
@NullMarked
package dev.platen.bench.transform;

import org.jspecify.annotations.NullMarked;
