/**
 * Loads a site directory into an immutable {@link dev.platen.site.Generation}. Other features contribute to it through
 * {@link dev.platen.site.GenerationCandidate}, and to a page through {@link dev.platen.site.PageInputProvider}.
 */
@NullMarked
package dev.platen.site;

import org.jspecify.annotations.NullMarked;
