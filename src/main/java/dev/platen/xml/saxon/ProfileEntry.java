package dev.platen.xml.saxon;

import dev.platen.diagnostics.Diagnostic;

/**
 * The time that one template, function or global variable took in one transformation.
 *
 * @param component its location, with a description such as {@code template match="item"} as the message
 * @param selfNanos excludes the components that it called
 * @param totalNanos includes them, except those that it called as a tail call
 */
public record ProfileEntry(Diagnostic component, long callCount, long selfNanos, long totalNanos) {}
