/** A request body as a page's source document: its buffering, limits and parsing. */
@NullMarked
package dev.platen.render.body;

import org.jspecify.annotations.NullMarked;
