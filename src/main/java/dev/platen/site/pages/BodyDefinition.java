package dev.platen.site.pages;

import static java.util.Objects.requireNonNullElse;

import dev.platen.site.definition.DefinitionElement;
import dev.platen.xml.XmlLimits;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * A page's {@code <body>}: the request body is the source document.
 *
 * @param maxSize the limit of the document, after decompression
 */
public record BodyDefinition(DataSize maxSize) {

    private static final DataSize DEFAULT_MAX_SIZE = DataSize.ofMegabytes(10);

    /** Returns null if {@code template} has no {@code <body>}. */
    static @Nullable BodyDefinition read(DefinitionElement template) {
        DefinitionElement body = template.getChild("body");
        if (body == null) {
            return null;
        }
        if (template.getAttribute("document") != null) {
            body.report("<body> is the source document, so the page cannot also have a document attribute");
        }
        if (template.getAttribute("max-age") != null) {
            body.report("a page with <body> is never cached, so it cannot have max-age");
        }
        for (String name : List.of("form", "csv")) {
            if (!template.getChildren(name).isEmpty()) {
                body.report("a page cannot have both <body> and <" + name + ">");
            }
        }
        return new BodyDefinition(readMaxSize(body));
    }

    /** Reads the {@code max-size} of a {@code <body>} or a file field. */
    public static DataSize readMaxSize(DefinitionElement element) {
        DataSize maxSize = element.parseAttribute(
                "max-size",
                "a size with its unit, such as 500KB, and at most " + XmlLimits.MAX_FILE_SIZE.toMegabytes() + "MB",
                BodyDefinition::parseSize);
        return requireNonNullElse(maxSize, DEFAULT_MAX_SIZE);
    }

    private static DataSize parseSize(String text) {
        String normalized = text.toUpperCase(Locale.ROOT);
        DataSize size = DataSize.parse(normalized);
        Assert.isTrue(
                normalized.endsWith("B") && size.toBytes() > 0 && size.compareTo(XmlLimits.MAX_FILE_SIZE) <= 0,
                "out of range or without a unit");
        return size;
    }
}
