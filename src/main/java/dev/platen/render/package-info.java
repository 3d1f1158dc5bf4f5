/** Renders a page and its inputs to bytes. Start at {@link dev.platen.render.PagePipeline}. */
@NullMarked
package dev.platen.render;

import org.jspecify.annotations.NullMarked;
