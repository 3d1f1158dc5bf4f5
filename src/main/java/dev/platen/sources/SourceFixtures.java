package dev.platen.sources;

import dev.platen.cache.LoadException;
import dev.platen.site.Generation;
import dev.platen.site.PageInput;
import dev.platen.site.PageInputProvider;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageDefinition;
import dev.platen.sources.loader.SourceValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.streams.Predicates;
import net.sf.saxon.s9api.streams.Steps;

/**
 * Documents that a test supplies in place of sources. A replaced source is never loaded for the page.
 *
 * @param documents by source name; empty for a source that is unavailable
 */
public record SourceFixtures(Map<String, Optional<XdmNode>> documents) {

    /** Whether {@code page} has a {@code <data>} for the source {@code sourceName}. */
    public static boolean isBound(Generation generation, PageDefinition page, String sourceName) {
        return getBindings(generation, page).stream()
                .anyMatch(binding -> binding.source().name().equals(sourceName));
    }

    private static List<DataBinding> getBindings(Generation generation, PageDefinition page) {
        return SiteSources.of(generation).data().getOrDefault(page.file(), List.of());
    }

    /** Returns a replacement if {@code provider} provides sources, and otherwise {@code provider} itself. */
    public PageInputProvider wrapProvider(PageInputProvider provider) {
        return provider instanceof SourceInputProvider sources ? request -> getInputs(request, sources) : provider;
    }

    private Map<String, PageInput> getInputs(PageRequest request, SourceInputProvider sources) {
        List<DataBinding> bindings = getBindings(request.generation(), request.page());
        Map<String, PageInput> inputs = new HashMap<>(sources.loadInputs(
                request,
                bindings.stream()
                        .filter(binding ->
                                !documents.containsKey(binding.source().name()))
                        .toList()));
        for (DataBinding binding : bindings) {
            Optional<XdmNode> document = documents.get(binding.source().name());
            if (document != null) {
                inputs.put(
                        binding.name(),
                        document.map(node -> createInput(binding, node))
                                .orElseGet(() -> createUnavailableInput(binding, request)));
            }
        }
        return inputs;
    }

    private static PageInput createInput(DataBinding binding, XdmNode document) {
        if (binding.required()
                && binding.source().loader().hasRows()
                && !document.getOutermostElement()
                        .select(Steps.child(Predicates.isElement()))
                        .exists()) {
            throw SourceInputProvider.createNotFoundException(binding.source());
        }
        return new PageInput(document, document);
    }

    private static PageInput createUnavailableInput(DataBinding binding, PageRequest request) {
        if (!binding.optional()) {
            throw SourceInputProvider.createUnavailableException(
                    binding.source(), new LoadException("the test made it unavailable"));
        }
        return SourceValue.createEmpty(request.generation().xmlCache().getEngine())
                .input();
    }
}
