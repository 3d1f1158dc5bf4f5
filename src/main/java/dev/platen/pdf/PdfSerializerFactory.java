package dev.platen.pdf;

import dev.platen.render.PageSerializer;
import dev.platen.render.PageSerializerFactory;
import dev.platen.site.pages.PageFormat;
import org.springframework.stereotype.Component;

/** Provides {@code format="pdf"}. No class of FOP is loaded before the first PDF is rendered. */
@Component
final class PdfSerializerFactory implements PageSerializerFactory {

    @Override
    public PageFormat getFormat() {
        return PageFormat.PDF;
    }

    @Override
    public PageSerializer createSerializer() {
        return new PdfSerializer();
    }
}
