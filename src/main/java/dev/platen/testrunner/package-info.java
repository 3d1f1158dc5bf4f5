/** Reads a site's {@code tests/*.xml}, runs each test through the page pipeline, and reports the results. */
@NullMarked
package dev.platen.testrunner;

import org.jspecify.annotations.NullMarked;
