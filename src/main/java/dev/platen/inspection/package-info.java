/** Reports what one render read and produced, and where it spent its time: for {@code render} and for dev mode. */
@NullMarked
package dev.platen.inspection;

import org.jspecify.annotations.NullMarked;
