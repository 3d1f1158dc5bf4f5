package dev.platen.pdf;

import java.awt.Rectangle;
import java.io.IOException;
import org.apache.batik.ext.awt.image.spi.ImageTagRegistry;
import org.apache.fop.render.RenderingContext;
import org.apache.fop.render.pdf.PDFImageHandlerSVG;
import org.apache.xmlgraphics.image.loader.Image;
import org.apache.xmlgraphics.image.loader.impl.ImageXMLDOM;
import org.w3c.dom.Document;
import org.xml.sax.helpers.LocatorImpl;

/** Paints SVG as FOP does, and locates a failure in the SVG file or at the element that contains inline SVG. */
final class LocatingSvgHandler extends PDFImageHandlerSVG {

    /** The handler with the lowest value is used. */
    @Override
    public int getPriority() {
        return super.getPriority() - 1;
    }

    @Override
    public void handleImage(RenderingContext context, Image image, Rectangle position) throws IOException {
        PdfJob job = PdfJob.getCurrent();
        Document svg = ((ImageXMLDOM) image).getDocument();
        LocatorImpl svgFile = new LocatorImpl();
        svgFile.setSystemId(svg.getDocumentURI());
        job.setLocation(
                PdfJob.BASE_URI.equals(svg.getDocumentURI())
                        ? job.getInlineSvgLocations().get(svg)
                        : svgFile);
        try {
            super.handleImage(context, image, position);
        } finally {
            // Batik caches the images of filters by URL, process-wide.
            ImageTagRegistry.getRegistry().flushCache();
        }
        job.checkCancelled();
    }
}
