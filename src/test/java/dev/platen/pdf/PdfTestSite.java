package dev.platen.pdf;

import dev.platen.testing.TestSite;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.ImageIO;

/** Builds the pages of the PDF tests. */
final class PdfTestSite {

    static final String SVG_NAMESPACES =
            "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'";

    private PdfTestSite() {}

    /** Adds a page with the parameter {@code value}. {@code flow} is on line 3 of {@code xsl/NAME.xsl}. */
    static void addPage(TestSite site, String name, String children, String declarations, String flow) {
        site.write(
                "pages/" + name + ".xml",
                "<page format='pdf' stylesheet='xsl/%s.xsl'><param name='value'/>%s</page>".formatted(name, children));
        site.write("xsl/" + name + ".xsl", TestSite.createStylesheet("""
                <xsl:param name='value'/><xsl:template match='/'><root xmlns='http://www.w3.org/1999/XSL/Format' xml:lang='en'>\
                <layout-master-set><simple-page-master master-name='m' page-width='100mm' page-height='100mm'><region-body/>\
                </simple-page-master></layout-master-set>%s
                <page-sequence master-reference='m'><flow flow-name='xsl-region-body'>
                %s
                <block/></flow></page-sequence></root></xsl:template>""".formatted(declarations, flow)));
    }

    static void addPage(TestSite site, String name, String flow) {
        addPage(site, name, "", "", flow);
    }

    static byte[] createPng(int rgb) throws IOException {
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, rgb);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }
}
