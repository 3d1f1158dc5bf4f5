/**
 * Runs before the site is loaded: selects the site directory, validates settings, and analyzes startup failures. Only
 * Spring calls these classes.
 */
@NullMarked
package dev.platen.startup;

import org.jspecify.annotations.NullMarked;
