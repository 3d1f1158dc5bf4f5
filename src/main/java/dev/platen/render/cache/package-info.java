/** The cache of rendered pages. */
@NullMarked
package dev.platen.render.cache;

import org.jspecify.annotations.NullMarked;
