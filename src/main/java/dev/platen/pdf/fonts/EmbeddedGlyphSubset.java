package dev.platen.pdf.fonts;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.BitSet;
import java.util.Map;
import org.apache.fop.fonts.CIDSet;
import org.apache.fop.fonts.MultiByteFont;
import org.apache.fop.fonts.truetype.FontFileReader;
import org.apache.fop.fonts.truetype.OFFontLoader;
import org.apache.fop.fonts.truetype.TTFSubSetFile;

/**
 * Corrects the {@code CIDSet} of a font subset, which PDF/A-1 and PDF/UA require to list the glyphs of the embedded font.
 * FOP lists their indexes in the original font, and omits the components of composite glyphs.
 */
final class EmbeddedGlyphSubset {

    private EmbeddedGlyphSubset() {}

    /** Returns a view of {@code subset}, the glyphs in use of {@code font}, with the correct {@code getGlyphIndices}. */
    static CIDSet createView(CIDSet subset, MultiByteFont font) {
        return (CIDSet) Proxy.newProxyInstance(
                CIDSet.class.getClassLoader(),
                new Class<?>[] {CIDSet.class},
                (proxy, method, arguments) -> method.getName().equals("getGlyphIndices")
                        ? listGlyphIndexes(subset, font)
                        : method.invoke(subset, arguments));
    }

    private static BitSet listGlyphIndexes(CIDSet subset, MultiByteFont font) {
        BitSet indexes = new BitSet();
        indexes.set(0, font.isOTFFile() ? subset.getNumberOfGlyphs() : countGlyphsWithComponents(font));
        return indexes;
    }

    private static int countGlyphsWithComponents(MultiByteFont font) {
        var subsetter = new TTFSubSetFile() {
            int glyphCount;

            @Override
            protected void scanGlyphs(FontFileReader reader, Map<Integer, Integer> glyphs) throws IOException {
                super.scanGlyphs(reader, glyphs);
                glyphCount = glyphs.size();
            }
        };
        try (InputStream file = font.getInputStream()) {
            FontFileReader reader = new FontFileReader(file);
            subsetter.readFont(reader, null, OFFontLoader.readHeader(reader), font.getUsedGlyphs());
            return subsetter.glyphCount;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
