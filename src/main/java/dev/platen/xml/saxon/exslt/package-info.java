/** The EXSLT functions, and other processors' aliases for them. Unspecified behaviour follows libxslt. */
@NullMarked
package dev.platen.xml.saxon.exslt;

import org.jspecify.annotations.NullMarked;
