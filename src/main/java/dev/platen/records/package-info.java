/**
 * Records: table definitions that each refresh validates against the database, and the migrations generated from them.
 */
@NullMarked
package dev.platen.records;

import org.jspecify.annotations.NullMarked;
