/** GlobalIds: 64-bit IDs that are unique within a class across threads, processes and restarts. */
@NullMarked
package dev.platen.ids;

import org.jspecify.annotations.NullMarked;
