/** Copies the embedded database into MySQL. */
@NullMarked
package dev.platen.database.transfer;

import org.jspecify.annotations.NullMarked;
