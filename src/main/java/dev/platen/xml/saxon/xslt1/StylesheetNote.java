package dev.platen.xml.saxon.xslt1;

import net.sf.saxon.s9api.Location;

/** A located message about a stylesheet that does not prevent it from running. */
public record StylesheetNote(Location location, String message) {}
