/**
 * Makes Saxon run XSLT 1.0 as libxslt does. A module passes through {@code Xslt1CompatibilityFilter} as it is parsed,
 * its expressions through {@code Xslt1ExpressionParser} and {@code Xslt1Functions}, and its compiled bodies through
 * {@code Xslt1ErrorRecovery}. None of them changes code of a later version.
 */
@NullMarked
package dev.platen.xml.saxon.xslt1;

import org.jspecify.annotations.NullMarked;
