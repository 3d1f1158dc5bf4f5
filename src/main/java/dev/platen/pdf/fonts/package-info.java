/** Parses fonts once, and gives each PDF document its own subset of them. */
@NullMarked
package dev.platen.pdf.fonts;

import org.jspecify.annotations.NullMarked;
