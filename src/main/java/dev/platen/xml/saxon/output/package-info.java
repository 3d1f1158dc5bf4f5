/** Serializes the result of a stylesheet according to its {@code xsl:output}. */
@NullMarked
package dev.platen.xml.saxon.output;

import org.jspecify.annotations.NullMarked;
