package dev.platen.render;

import dev.platen.site.PageInput;
import dev.platen.site.PageRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A feature that supplies the source document of some pages from their inputs. */
public interface SourceDocumentProvider {

    /** Returns null if the page of {@code request} is not one of this feature's. */
    @Nullable
    SourceDocument findSourceDocument(PageRequest request, Map<String, PageInput> inputs);
}
