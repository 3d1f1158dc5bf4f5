/**
 * Speeds up repeated transformations of immutable trees, and makes their results the same in every process.
 *
 * <p>{@code StylesheetOptimizer} replaces some of Saxon's expressions with faster equivalents. Some of them memoize
 * values across transformations: indexes with their tree, global variables with their stylesheet. A computation is
 * memoized only if it consists of constructs on the {@code MemoizationAllowList}. The controller records the files and
 * global variables that it reads, so that each transformation can revalidate them.
 */
@NullMarked
package dev.platen.xml.saxon.optimizer;

import org.jspecify.annotations.NullMarked;
