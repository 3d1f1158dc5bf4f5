/** Site-defined SQL: named parameters, dialects, and vendor-independent formatting of rows. */
@NullMarked
package dev.platen.sources.sql;

import org.jspecify.annotations.NullMarked;
