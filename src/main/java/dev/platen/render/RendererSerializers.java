package dev.platen.render;

import dev.platen.site.pages.PageFormat;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One renderer's serializers, each created on first use. Not thread-safe. */
final class RendererSerializers {

    private final List<PageSerializerFactory> factories;
    private final Map<PageFormat, PageSerializer> serializers = new EnumMap<>(PageFormat.class);

    RendererSerializers(List<PageSerializerFactory> factories) {
        this.factories = factories;
        clear();
    }

    PageSerializer getSerializer(PageFormat format) {
        return serializers.computeIfAbsent(
                format,
                unused -> factories.stream()
                        .filter(factory -> factory.getFormat() == format)
                        .findFirst()
                        .orElseThrow()
                        .createSerializer());
    }

    void clear() {
        serializers.clear();
        serializers.put(PageFormat.MARKUP, PageSerializer.MARKUP);
    }
}
