/** The steps that a form runs on validated values, in one transaction. */
@NullMarked
package dev.platen.forms.steps;

import org.jspecify.annotations.NullMarked;
