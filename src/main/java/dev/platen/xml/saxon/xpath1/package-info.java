/**
 * XPath 1.0's four types, with their conversions and comparisons, where Saxon's compatibility mode follows later
 * versions instead. {@link dev.platen.xml.saxon.xpath1.FunctionDefinition} is how a function over these types is written.
 */
@NullMarked
package dev.platen.xml.saxon.xpath1;

import org.jspecify.annotations.NullMarked;
