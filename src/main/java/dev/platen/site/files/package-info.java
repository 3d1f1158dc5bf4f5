/** Access to a site's files: an immutable snapshot of the application, and live content files. */
@NullMarked
package dev.platen.site.files;

import org.jspecify.annotations.NullMarked;
