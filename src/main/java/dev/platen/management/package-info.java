/** The management port: its authorization and the console. Each endpoint belongs to its feature. */
@NullMarked
package dev.platen.management;

import org.jspecify.annotations.NullMarked;
