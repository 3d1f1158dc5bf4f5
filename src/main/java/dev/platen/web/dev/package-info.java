/** Dev mode: saving a file refreshes the site and reloads the browser, and errors are shown in the page. */
@NullMarked
package dev.platen.web.dev;

import org.jspecify.annotations.NullMarked;
