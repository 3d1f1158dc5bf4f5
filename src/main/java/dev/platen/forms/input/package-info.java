/** Parses request bodies within size limits and validates them against a form's fields. Needs no database. */
@NullMarked
package dev.platen.forms.input;

import org.jspecify.annotations.NullMarked;
