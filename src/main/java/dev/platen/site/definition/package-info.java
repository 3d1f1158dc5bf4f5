/** Reads a site's definition files, validates them against their schemas, and locates each error. */
@NullMarked
package dev.platen.site.definition;

import org.jspecify.annotations.NullMarked;
