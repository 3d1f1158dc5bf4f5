/** Full-text indexes of a site's documents, on embedded Lucene. The {@code <search>} source queries them. */
@NullMarked
package dev.platen.search;

import org.jspecify.annotations.NullMarked;
