package dev.platen.validation;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.memory.HeapExhaustedException;
import dev.platen.memory.HeapGuard;
import dev.platen.site.Generation;
import dev.platen.site.pages.PageDefinition;
import dev.platen.xml.saxon.Transformation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code <validate>} elements of a generation.
 *
 * @param pages by the path of the page's template
 * @param globs those of {@code site.xml}
 * @param fields those of the forms' file fields, by the location of the {@code <field>}
 */
public record SiteValidations(
        Map<String, DocumentValidation> pages, List<GlobValidation> globs, Map<Diagnostic, DocumentValidation> fields) {

    public record GlobValidation(String glob, DocumentValidation validation) {}

    public static @Nullable DocumentValidation findValidation(Generation generation, PageDefinition page) {
        SiteValidations validations = generation.getPart(SiteValidations.class);
        return validations == null ? null : validations.pages.get(page.file());
    }

    /** Validates the files that the {@code <validate>} elements of {@code site.xml} select. */
    public static List<Diagnostic> findFileErrors(Generation generation) {
        List<Diagnostic> diagnostics = new ArrayList<>();
        SiteValidations validations = generation.getPart(SiteValidations.class);
        for (GlobValidation entry : validations == null ? List.<GlobValidation>of() : validations.globs) {
            try {
                for (String path : generation.files().content().listFiles(entry.glob(), Integer.MAX_VALUE)) {
                    diagnostics.addAll(findErrors(path, entry.validation(), generation));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return diagnostics;
    }

    /** Validates the file at {@code path} outside a render. */
    public static List<Diagnostic> findErrors(String path, DocumentValidation validation, Generation generation) {
        Transformation transformation = new Transformation(generation.xmlCache(), Clock.systemUTC(), validation);
        try {
            return HeapGuard.runTask(
                    path,
                    () -> validation
                            .validateDocument(generation.xmlCache().parseWithLineNumbers(path), transformation)
                            .toDiagnostics(path));
        } catch (DiagnosticException e) {
            return e.getDiagnostics();
        } catch (HeapExhaustedException e) {
            return List.of(Diagnostic.inFile(path, String.valueOf(e.getMessage())));
        }
    }
}
