/** CSV downloads of a source's rows. */
@NullMarked
package dev.platen.sources.csv;

import org.jspecify.annotations.NullMarked;
