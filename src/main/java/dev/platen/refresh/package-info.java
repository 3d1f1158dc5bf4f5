/** Loads a new generation, runs the refresh listeners and arms it. */
@NullMarked
package dev.platen.refresh;

import org.jspecify.annotations.NullMarked;
