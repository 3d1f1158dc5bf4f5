package dev.platen.uploads;

import static java.util.Objects.requireNonNull;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.diagnostics.DiagnosticException;
import dev.platen.site.Generation;
import dev.platen.site.NotFoundException;
import dev.platen.site.PageInput;
import dev.platen.site.pages.PageDefinition;
import java.util.Map;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.streams.Steps;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ResponseStatusException;

/** The pages that serve or render a stored file, by template path. A part of the {@link Generation}. */
public record StoredFilePages(Map<String, FileReference> references) {

    /**
     * A {@code <download>} or {@code <document>}. The page's own query selects the file, and so decides who may read it.
     *
     * @param data the name of the page's {@code <data>} whose first row has the file's ID in {@code column}
     */
    record FileReference(String data, String column, boolean download, Diagnostic location) {

        /** Throws {@link ResponseStatusException} 404 if there is no row, or its column is NULL. */
        long resolveId(Map<String, PageInput> inputs) {
            XdmValue rows = requireNonNull(inputs.get(data)).value();
            String id = rows.select(Steps.path("rows", "row").first().then(Steps.child(column)))
                    .asOptionalString()
                    .orElse("");
            if (id.isEmpty()) {
                throw new NotFoundException(
                        "$" + data + " has no first row with a file in the column \"" + column + "\"");
            }
            if (!FileIds.isId(id)) {
                throw new DiagnosticException(
                        location.withMessage("the column \"" + column + "\" is not a field of type file"));
            }
            return Long.parseLong(id);
        }
    }

    static @Nullable FileReference findReference(Generation generation, PageDefinition page) {
        StoredFilePages pages = generation.getPart(StoredFilePages.class);
        return pages == null ? null : pages.references.get(page.file());
    }

    /** Whether the source document of {@code page} is a stored file. */
    public static boolean rendersStoredFile(Generation generation, PageDefinition page) {
        FileReference reference = findReference(generation, page);
        return reference != null && !reference.download();
    }

    /** Whether {@code page} responds with a stored file, and so is never rendered. */
    public static boolean isDownload(Generation generation, PageDefinition page) {
        FileReference reference = findReference(generation, page);
        return reference != null && reference.download();
    }
}
