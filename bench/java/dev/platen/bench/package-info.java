/** What {@code bench/run} measures Platen against: plain Spring Boot applications, and Spring's own ID allocator. */
@NullMarked
package dev.platen.bench;

import org.jspecify.annotations.NullMarked;
