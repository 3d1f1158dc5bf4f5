/** Serializes XSL-FO results as PDF with Apache FOP, confined to the site's files. */
@NullMarked
package dev.platen.pdf;

import org.jspecify.annotations.NullMarked;
