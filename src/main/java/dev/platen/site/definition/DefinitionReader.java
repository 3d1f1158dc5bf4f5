package dev.platen.site.definition;

import dev.platen.diagnostics.Diagnostic;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SharedXmlCache;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;

/** Reads the definition files of one refresh, and adds all their errors to {@code diagnostics}. */
public final class DefinitionReader {

    private static final Map<String, ElementSchema> SCHEMAS = new ConcurrentHashMap<>();

    private final SharedXmlCache xmlCache;
    private final Collection<Diagnostic> diagnostics;

    public DefinitionReader(SharedXmlCache xmlCache, Collection<Diagnostic> diagnostics) {
        this.xmlCache = xmlCache;
        this.diagnostics = diagnostics;
    }

    /**
     * Returns the root element of the file at {@code path}, or null if the file does not parse or has another root
     * element.
     *
     * @param rootName the expected root element, which is also the name of its schema in {@code schema/}
     */
    public @Nullable DefinitionElement read(String path, String rootName) {
        LoadResult<XdmNode> result = xmlCache.getDocument(path);
        diagnostics.addAll(result.diagnostics());
        XdmNode document = result.value();
        if (document == null) {
            return null;
        }
        DefinitionElement root = new DefinitionElement(document.getOutermostElement(), path, diagnostics);
        if (!root.getName().equals(rootName)) {
            root.report("the root element must be <" + rootName + ">, not <" + root.getName() + ">");
            return null;
        }
        SCHEMAS.computeIfAbsent(rootName, name -> ElementSchema.loadRootSchema(name, xmlCache.getEngine()))
                .validate(root);
        return root;
    }
}
