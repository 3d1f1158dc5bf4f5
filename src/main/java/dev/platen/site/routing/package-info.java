/** Maps a request path to a page, a static file or a redirect. */
@NullMarked
package dev.platen.site.routing;

import org.jspecify.annotations.NullMarked;
