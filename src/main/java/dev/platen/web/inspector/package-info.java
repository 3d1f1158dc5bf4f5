/** The page that dev mode serves for {@code ?_inspect}. None of it is loaded unless {@code platen.dev} is true. */
@NullMarked
package dev.platen.web.inspector;

import org.jspecify.annotations.NullMarked;
