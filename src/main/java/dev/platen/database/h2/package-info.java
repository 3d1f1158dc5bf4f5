/** Durability, recovery and compaction of the embedded database. */
@NullMarked
package dev.platen.database.h2;

import org.jspecify.annotations.NullMarked;
