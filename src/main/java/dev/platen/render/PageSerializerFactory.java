package dev.platen.render;

import dev.platen.site.pages.PageFormat;

/** A bean that provides the serializer of one {@link PageFormat}. */
public interface PageSerializerFactory {

    PageFormat getFormat();

    /** Called when a {@link Renderer} first needs the format in a generation. Only that renderer uses the result. */
    PageSerializer createSerializer();
}
