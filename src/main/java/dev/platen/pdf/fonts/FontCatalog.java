package dev.platen.pdf.fonts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.site.files.ApplicationSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.fop.fonts.Font;
import org.apache.fop.fonts.FontInfo;
import org.apache.fop.fonts.FontTriplet;
import org.apache.fop.fonts.base14.Symbol;
import org.apache.fop.fonts.base14.ZapfDingbats;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** The fonts of one generation: those in {@code fonts/}, and the packaged Liberation fonts. Thread-safe. */
public final class FontCatalog {

    private static final String DIRECTORY = "fonts/";
    private static final Set<String> SUPPORTED_EXTENSIONS = Set.of("ttf", "otf");
    private static final Set<String> UNSUPPORTED_EXTENSIONS = Set.of("ttc", "otc", "woff", "woff2", "pfb");

    /** Liberation has the metrics of the fonts that it substitutes for. FOP falls back to the family "any". */
    private static final Map<String, List<String>> PACKAGED_FAMILY_ALIASES = Map.of(
            "Sans", List.of("sans-serif", "SansSerif", "Helvetica", "Arial"),
            "Serif", List.of("serif", "Times", "Times Roman", "Times-Roman", "Times New Roman", "any"),
            "Mono", List.of("monospace", "Monospaced", "Courier", "Courier New"));

    private static final SingletonSupplier<List<FontFace>> PACKAGED_FACES =
            SingletonSupplier.of(FontCatalog::readPackagedFaces);

    private final List<FontFace> siteFaces;

    private FontCatalog(List<FontFace> siteFaces) {
        this.siteFaces = siteFaces;
    }

    /** Parses the site's fonts, and passes each error to {@code errors}. */
    public static FontCatalog read(ApplicationSnapshot files, Consumer<Diagnostic> errors) {
        files.getReadErrors(DIRECTORY).forEach(errors);
        List<FontFace> faces = new ArrayList<>();
        for (String path : files.listPaths(DIRECTORY)) {
            String extension = requireNonNullElse(StringUtils.getFilenameExtension(path), "")
                    .toLowerCase(Locale.ROOT);
            if (UNSUPPORTED_EXTENSIONS.contains(extension)) {
                errors.accept(Diagnostic.inFile(path, "a font must be a .ttf or .otf file; convert this one"));
            } else if (SUPPORTED_EXTENSIONS.contains(extension)) {
                try (InputStream in = files.open(path)) {
                    faces.add(FontFace.parse(path, in.readAllBytes(), List.of()));
                } catch (IOException | RuntimeException e) {
                    errors.accept(Diagnostic.inFile(
                            path, "cannot be used as a TrueType or OpenType font: " + e.getMessage()));
                }
            }
        }
        return new FontCatalog(List.copyOf(faces));
    }

    private static List<FontFace> readPackagedFaces() {
        List<FontFace> faces = new ArrayList<>();
        for (String family : List.of("Sans", "Serif", "Mono")) {
            for (String style : List.of("Regular", "Bold", "Italic", "BoldItalic")) {
                String path = "liberation/Liberation" + family + "-" + style + ".ttf";
                try {
                    byte[] bytes = new ClassPathResource(path).getContentAsByteArray();
                    faces.add(FontFace.parse(path, bytes, requireNonNull(PACKAGED_FAMILY_ALIASES.get(family))));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return List.copyOf(faces);
    }

    /**
     * Adds a new instance of each font to one document's {@code fonts}. A site font replaces a packaged font of the
     * same name.
     *
     * @param conformant whether the document has a profile, which forbids Symbol and ZapfDingbats as they are not embedded
     */
    public void registerFonts(FontInfo fonts, boolean conformant, LayoutMonitor monitor) {
        if (!conformant) {
            fonts.addMetrics("F1", new Symbol());
            fonts.addFontProperties("F1", "Symbol", Font.STYLE_NORMAL, Font.WEIGHT_NORMAL);
            fonts.addMetrics("F2", new ZapfDingbats());
            fonts.addFontProperties("F2", "ZapfDingbats", Font.STYLE_NORMAL, Font.WEIGHT_NORMAL);
        }
        int fontCount = 2;
        for (List<FontFace> faces : List.of(PACKAGED_FACES.obtain(), siteFaces)) {
            for (FontFace face : faces) {
                String key = "F" + ++fontCount;
                fonts.addMetrics(key, new DocumentFont(face, conformant, monitor));
                face.getTriplets().forEach(triplet -> fonts.addFontProperties(key, triplet));
            }
        }
        addNormalWeights(fonts);
    }

    /** FOP replaces a family that has no normal weight with the default font. CSS uses the family's nearest weight. */
    private void addNormalWeights(FontInfo fonts) {
        List<FontTriplet> triplets = siteFaces.stream()
                .flatMap(face -> face.getTriplets().stream())
                .sorted(Comparator.comparingInt(triplet -> Math.abs(triplet.getWeight() - Font.WEIGHT_NORMAL)))
                .toList();
        for (FontTriplet triplet : triplets) {
            if (!fonts.hasFont(triplet.getName(), triplet.getStyle(), Font.WEIGHT_NORMAL)) {
                fonts.addFontProperties(
                        fonts.getInternalFontKey(triplet), triplet.getName(), triplet.getStyle(), Font.WEIGHT_NORMAL);
            }
        }
    }
}
