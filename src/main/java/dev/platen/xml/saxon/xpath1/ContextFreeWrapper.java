package dev.platen.xml.saxon.xpath1;

/** Marks an expression class whose value depends only on its operand and the context item, so it may be memoized. */
public interface ContextFreeWrapper {}
