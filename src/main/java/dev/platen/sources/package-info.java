/** Cached page data from SQL, HTTP and files, and CSV downloads of the same data. */
@NullMarked
package dev.platen.sources;

import org.jspecify.annotations.NullMarked;
