/**
 * Connection pools for H2 or MySQL, and the schema migrations of Platen and the site.
 *
 * <p>A feature injects {@code DataSource}, {@code JdbcClient}, the transaction manager, {@link DatabaseVendor} or
 * {@link Database}, and is annotated with {@link ConditionalOnDatabase}. Platen's tables exist before injection.
 */
@NullMarked
package dev.platen.database;

import org.jspecify.annotations.NullMarked;
