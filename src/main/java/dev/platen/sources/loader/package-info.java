/** One loader for each kind of source: SQL, HTTP, file and glob. */
@NullMarked
package dev.platen.sources.loader;

import org.jspecify.annotations.NullMarked;
