/** The XML parser, with its limits and its entity resolution. */
@NullMarked
package dev.platen.xml.parser;

import org.jspecify.annotations.NullMarked;
