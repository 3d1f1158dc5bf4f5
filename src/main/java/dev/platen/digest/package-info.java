/** Computes message digests. */
@NullMarked
package dev.platen.digest;

import org.jspecify.annotations.NullMarked;
