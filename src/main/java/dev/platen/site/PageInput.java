package dev.platen.site;

import net.sf.saxon.s9api.XdmValue;

/**
 * The value of one global stylesheet parameter.
 *
 * @param version equal only if {@code value} is equal; must be small, since the page cache retains it
 */
public record PageInput(XdmValue value, Object version) {}
