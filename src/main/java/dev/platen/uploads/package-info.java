/** Files that forms store in the database, and the pages that serve or render them. */
@NullMarked
package dev.platen.uploads;

import org.jspecify.annotations.NullMarked;
