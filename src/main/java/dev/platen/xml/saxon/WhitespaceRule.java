package dev.platen.xml.saxon;

import net.sf.saxon.om.NoElementsSpaceStrippingRule;
import net.sf.saxon.om.SpaceStrippingRule;

/** The whitespace text nodes that {@code xsl:strip-space} removes from a document. Part of a document's cache key. */
public record WhitespaceRule(SpaceStrippingRule saxonRule) {

    public static final WhitespaceRule PRESERVE_ALL = new WhitespaceRule(NoElementsSpaceStrippingRule.INSTANCE);
}
