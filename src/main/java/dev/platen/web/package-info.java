/** The HTTP layer of the page port: pages, forms and static files. Start at {@link dev.platen.web.PageController}. */
@NullMarked
package dev.platen.web;

import org.jspecify.annotations.NullMarked;
