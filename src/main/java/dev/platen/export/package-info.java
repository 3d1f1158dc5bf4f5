/**
 * Exports a site as files for a static host: enumerates its paths, follows its links, and replaces only files that an
 * earlier export wrote. Start at {@link dev.platen.export.SiteExporter}.
 */
@NullMarked
package dev.platen.export;

import org.jspecify.annotations.NullMarked;
