package dev.platen.pdf.fonts;

import dev.platen.xml.SiteUri;
import java.awt.Rectangle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.fop.apps.io.InternalResourceResolver;
import org.apache.fop.apps.io.ResourceResolverFactory;
import org.apache.fop.fonts.EmbeddingMode;
import org.apache.fop.fonts.EncodingMode;
import org.apache.fop.fonts.Font;
import org.apache.fop.fonts.FontLoader;
import org.apache.fop.fonts.FontTriplet;
import org.apache.fop.fonts.FontType;
import org.apache.fop.fonts.FontUris;
import org.apache.fop.fonts.FontUtil;
import org.apache.fop.fonts.MultiByteFont;

/**
 * A parsed font file, shared by all documents. Its layout tables have unsynchronized caches, so a caller holds this
 * object's monitor while it uses them. Everything else is immutable.
 */
final class FontFace {

    private final byte[] fileBytes;
    private final MultiByteFont prototype;
    private final int[] widths;
    private final Rectangle[] boundingBoxes;
    private final List<FontTriplet> triplets = new ArrayList<>();

    private FontFace(byte[] fileBytes, MultiByteFont prototype, List<String> familyAliases) {
        this.fileBytes = fileBytes;
        this.prototype = prototype;
        // Without an embed URI, the font's methods take glyph indexes of the file instead of the subset.
        prototype.setEmbedURI(null);
        widths = prototype.getWidths();
        boundingBoxes = IntStream.range(0, widths.length)
                .mapToObj(glyph -> prototype.getBoundingBox(glyph, 1))
                .toArray(Rectangle[]::new);
        addTriplets(familyAliases);
    }

    static FontFace parse(String path, byte[] bytes, List<String> familyAliases) throws IOException {
        MultiByteFont font = loadFont(path, bytes, EmbeddingMode.SUBSET);
        if (font.getFontType() == FontType.TYPE1C) {
            // To subset a CFF font without CIDs, FOP needs state that DocumentFont cannot copy.
            font = loadFont(path, bytes, EmbeddingMode.FULL);
        }
        return new FontFace(bytes, font, familyAliases);
    }

    private static MultiByteFont loadFont(String path, byte[] bytes, EmbeddingMode mode) throws IOException {
        URI uri = URI.create(SiteUri.of(path));
        InternalResourceResolver resolver = ResourceResolverFactory.createInternalResourceResolver(
                uri, new ReadOnlyResolver(unused -> new ByteArrayInputStream(bytes)));
        return (MultiByteFont) FontLoader.loadFont(
                new FontUris(uri, null),
                /* subFontName= */ null,
                /* embedded= */ true,
                mode,
                EncodingMode.CID,
                /* useKerning= */ true,
                /* useAdvanced= */ true,
                resolver,
                /* simulateStyle= */ false,
                /* embedAsType1= */ false,
                /* useSVG= */ false);
    }

    /** A face is selected by its full name alone, or by a family name with its style and weight. */
    private void addTriplets(List<String> familyAliases) {
        String fullName = prototype.getFullName();
        boolean slanted = prototype.getItalicAngle() != 0
                || FontUtil.guessStyle(fullName.toLowerCase(Locale.ROOT)).equals(Font.STYLE_ITALIC);
        int weight = prototype.getWeight() == 0 ? Font.WEIGHT_NORMAL : Math.round(prototype.getWeight() / 100f) * 100;
        triplets.add(new FontTriplet(fullName, Font.STYLE_NORMAL, Font.WEIGHT_NORMAL, Integer.MAX_VALUE));
        // Stylesheets that were written for a FOP configuration file often omit the spaces, as PostScript names do.
        Stream<String> familyNames =
                prototype.getFamilyNames().stream().flatMap(name -> Stream.of(name, name.replace(" ", "")));
        for (String family :
                Stream.concat(familyNames, familyAliases.stream()).distinct().toList()) {
            // The lowest value wins: "Family Bold" is preferred to "Family Condensed Bold", and any font to an alias.
            int priority = familyAliases.contains(family) ? Integer.MAX_VALUE : fullName.length();
            for (String style : slanted ? List.of(Font.STYLE_ITALIC, Font.STYLE_OBLIQUE) : List.of(Font.STYLE_NORMAL)) {
                triplets.add(new FontTriplet(family, style, weight, priority));
            }
        }
    }

    InputStream openFile() {
        return new ByteArrayInputStream(fileBytes);
    }

    MultiByteFont getPrototype() {
        return prototype;
    }

    int[] getWidths() {
        return widths;
    }

    Rectangle[] getBoundingBoxes() {
        return boundingBoxes;
    }

    List<FontTriplet> getTriplets() {
        return triplets;
    }
}
