/** Page definitions, their parameters and required roles, and the navigation menus. */
@NullMarked
package dev.platen.site.pages;

import org.jspecify.annotations.NullMarked;
