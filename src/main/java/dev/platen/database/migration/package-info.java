/** Platen's and the site's schema migrations, run by Flyway. */
@NullMarked
package dev.platen.database.migration;

import org.jspecify.annotations.NullMarked;
