package dev.platen.sources.sql;

/** A construct that H2 and MySQL evaluate differently, at a character offset of its SQL text. */
record DialectDifference(int offset, String message) {}
