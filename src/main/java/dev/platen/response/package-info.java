/** A site's control of its responses: headers, redirects, download names and cross-origin access. */
@NullMarked
package dev.platen.response;

import org.jspecify.annotations.NullMarked;
