package dev.platen.pdf.fonts;

import static java.util.Objects.requireNonNullElse;

import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.fop.fonts.CIDSet;
import org.apache.fop.fonts.CIDSubset;
import org.apache.fop.fonts.MultiByteFont;
import org.jspecify.annotations.Nullable;

/**
 * One document's instance of a {@link FontFace}. FOP records the glyphs in use in the font object, so a shared object
 * would embed one document's characters in another; this one shares only the parsed tables. It also fails on a missing
 * glyph, where FOP would print "#", and memoizes the shaping of words. Not thread-safe.
 */
@SuppressWarnings("rawtypes") // FOP's signatures
final class DocumentFont extends MultiByteFont {

    private static final int MAX_MEMOIZED_WORDS = 10_000;

    private record Word(String text, String script, String language, int fontSize) {}

    private record Feature(int tableType, String script, String language, String name) {}

    private final FontFace face;
    private final LayoutMonitor monitor;
    private final boolean conformant;
    private final Map<Word, String> substitutions = new HashMap<>();
    private final Map<Word, Optional<int[][]>> adjustments = new HashMap<>();
    private final Map<Feature, Boolean> features = new HashMap<>();

    /** {@code conformant} is true in a document that has a PDF/A or PDF/UA profile. */
    DocumentFont(FontFace face, boolean conformant, LayoutMonitor monitor) {
        super(null, face.getPrototype().getEmbeddingMode());
        this.face = face;
        this.monitor = monitor;
        this.conformant = conformant;
        MultiByteFont prototype = face.getPrototype();
        setFontURI(prototype.getFontURI());
        setEmbedURI(prototype.getFontURI());
        setFontName(prototype.getFontName());
        setFullName(prototype.getFullName());
        setFamilyNames(prototype.getFamilyNames());
        setFontSubFamilyName(prototype.getFontSubName());
        setIsOTFFile(prototype.isOTFFile());
        setCIDType(prototype.getCIDType());
        setFlags(prototype.getFlags());
        setWeight(prototype.getWeight());
        setStemV(prototype.getStemV());
        setItalicAngle(prototype.getItalicAngle());
        setCapHeight(prototype.getCapHeight());
        setXHeight(prototype.getXHeight(1));
        setAscender(prototype.getAscender());
        setDescender(prototype.getDescender());
        setFontBBox(prototype.getFontBBox());
        setUnderlinePosition(prototype.getUnderlinePosition(1));
        setUnderlineThickness(prototype.getUnderlineThickness(1));
        setStrikeoutPosition(prototype.getStrikeoutPosition(1));
        setStrikeoutThickness(prototype.getStrikeoutThickness(1));
        setWidthArray(face.getWidths());
        setBBoxArray(face.getBoundingBoxes());
        setCMap(prototype.getCMap());
        replaceKerningMap(prototype.getKerningInfo());
        setGDEF(prototype.getGDEF());
        setGSUB(prototype.getGSUB());
        setGPOS(prototype.getGPOS());
    }

    @Override
    public InputStream getInputStream() {
        return face.openFile();
    }

    @Override
    public CIDSet getCIDSet() {
        return conformant && cidSet instanceof CIDSubset ? EmbeddedGlyphSubset.createView(cidSet, this) : cidSet;
    }

    /** Called for each character, in layout and in painting, which makes it the finest cancellation checkpoint. */
    @Override
    public int getWidth(int glyph, int size) {
        monitor.checkCancelled();
        return super.getWidth(glyph, size);
    }

    @Override
    public char mapChar(char character) {
        return super.mapChar((char) requireGlyph(character));
    }

    @Override
    public int mapCodePoint(int codePoint) {
        return super.mapCodePoint(requireGlyph(codePoint));
    }

    /** Returns {@code codePoint}, or a plain space in place of a missing space character. */
    private int requireGlyph(int codePoint) {
        if (hasCodePoint(codePoint)) {
            return codePoint;
        }
        if (Character.isSpaceChar(codePoint) && hasChar(' ')) {
            return ' ';
        }
        throw monitor.fail(
                "the font \"%s\" has no glyph for U+%04X (%s); add a font that has one to fonts/ and to font-family"
                        .formatted(
                                getFullName(),
                                codePoint,
                                requireNonNullElse(Character.getName(codePoint), "unassigned")));
    }

    /** FOP also calls this for control characters that it then removes; {@link #requireGlyph} reports the others. */
    @Override
    protected void warnMissingGlyph(char character) {}

    @Override
    public CharSequence performSubstitution(
            CharSequence text, String script, String language, @Nullable List associations, boolean retainControls) {
        if (associations != null || retainControls) {
            return substituteGlyphs(text, script, language, associations, retainControls);
        }
        return memoize(
                substitutions,
                new Word(text.toString(), script, language, 0),
                word -> substituteGlyphs(word.text(), script, language, null, false)
                        .toString());
    }

    private CharSequence substituteGlyphs(
            CharSequence text, String script, String language, @Nullable List associations, boolean retainControls) {
        StringBuilder checkedText = new StringBuilder(text.length());
        text.toString()
                .codePoints()
                .forEach(codePoint -> checkedText.appendCodePoint(
                        !retainControls && performsSubstitution() && isElidedControl(codePoint)
                                ? codePoint
                                : requireGlyph(codePoint)));
        synchronized (face) {
            return super.performSubstitution(checkedText, script, language, associations, retainControls);
        }
    }

    /** The characters that the superclass removes after substitution. */
    private static boolean isElidedControl(int codePoint) {
        return codePoint < 0x20
                || (codePoint >= 0x80 && codePoint < 0xA0)
                || (codePoint >= 0x200B && codePoint <= 0x200F)
                || (codePoint >= 0x2028 && codePoint <= 0x202E)
                || codePoint == 0x2060
                || (codePoint >= 0x2066 && codePoint <= 0x206F);
    }

    /** Returns a copy, because FOP adds kerning to the result. */
    @Override
    public int @Nullable [][] performPositioning(CharSequence text, String script, String language, int fontSize) {
        Optional<int[][]> positions =
                memoize(adjustments, new Word(text.toString(), script, language, fontSize), word -> {
                    synchronized (face) {
                        return Optional.ofNullable(super.performPositioning(word.text(), script, language, fontSize));
                    }
                });
        return positions
                .map(rows -> Stream.of(rows).map(int[]::clone).toArray(int[][]::new))
                .orElse(null);
    }

    /** Only a combining mark can be reordered, and FOP's check for one maps each glyph back by a linear search. */
    @Override
    public CharSequence reorderCombiningMarks(
            CharSequence text,
            int @Nullable [][] positions,
            String script,
            String language,
            @Nullable List associations) {
        if (associations == null && hasOnlyBaseCharacters(text)) {
            return text;
        }
        // FOP replaces a missing character with "#" here too, also for a font without substitutions.
        StringBuilder checkedText = new StringBuilder(text.length());
        text.toString().codePoints().forEach(codePoint -> checkedText.appendCodePoint(requireGlyph(codePoint)));
        synchronized (face) {
            return super.reorderCombiningMarks(checkedText, positions, script, language, associations);
        }
    }

    private static boolean hasOnlyBaseCharacters(CharSequence text) {
        int firstModifier = 0x02B0;
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) >= firstModifier) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean hasFeature(int tableType, String script, String language, String name) {
        return memoize(features, new Feature(tableType, script, language, name), unused -> {
            synchronized (face) {
                return super.hasFeature(tableType, script, language, name);
            }
        });
    }

    private static <K, V> V memoize(Map<K, V> cache, K key, Function<K, V> function) {
        if (cache.size() >= MAX_MEMOIZED_WORDS) {
            cache.clear();
        }
        return cache.computeIfAbsent(key, function);
    }
}
