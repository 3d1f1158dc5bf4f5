/** Reads CSV and Markdown files as XML documents. */
@NullMarked
package dev.platen.xml.formats;

import org.jspecify.annotations.NullMarked;
