/** The check before arming: renders a sample of pages on a candidate generation, and rejects it if one newly fails. */
@NullMarked
package dev.platen.verification;

import org.jspecify.annotations.NullMarked;
