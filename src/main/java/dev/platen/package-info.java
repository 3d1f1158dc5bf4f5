/** Platen serves a web application that lives in XML files. Each package below is one feature. */
@NullMarked
package dev.platen;

import org.jspecify.annotations.NullMarked;
