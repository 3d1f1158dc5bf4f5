/** Validation of documents against XSD, RELAX NG and Schematron schemas, which are compiled with the generation. */
@NullMarked
package dev.platen.validation;

import org.jspecify.annotations.NullMarked;
