package dev.platen.site.pages;

/** The {@code format} of a page, which selects its serializer. */
public enum PageFormat {
    /** XML, HTML, text or JSON, as {@code xsl:output} specifies. */
    MARKUP,
    /** The result of the stylesheets is XSL-FO, which is formatted as PDF. */
    PDF
}
