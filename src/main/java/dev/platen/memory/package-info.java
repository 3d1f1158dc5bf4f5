/** The heap: how it is divided, and what happens when it is exhausted. */
@NullMarked
package dev.platen.memory;

import org.jspecify.annotations.NullMarked;
