/** Limits the number of operations that run concurrently. */
@NullMarked
package dev.platen.concurrency;

import org.jspecify.annotations.NullMarked;
