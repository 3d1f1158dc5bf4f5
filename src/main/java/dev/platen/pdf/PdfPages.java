package dev.platen.pdf;

import dev.platen.pdf.fonts.FontCatalog;
import java.util.Map;

/**
 * The part of a generation that PDF pages need.
 *
 * @param options by the path of the page template
 */
record PdfPages(Map<String, PdfOptions> options, FontCatalog fonts) {}
