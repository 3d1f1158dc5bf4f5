/** Errors located in an author's files, the record of recent run-time errors, name suggestions, and start-up failures. */
@NullMarked
package dev.platen.diagnostics;

import org.jspecify.annotations.NullMarked;
