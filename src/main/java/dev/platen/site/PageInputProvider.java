package dev.platen.site;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Supplies global stylesheet parameters to pages. It is called before a renderer is borrowed, so it may block. */
@FunctionalInterface
public interface PageInputProvider {

    /**
     * Returns the inputs that the page declares, by parameter name.
     *
     * @throws org.springframework.web.server.ResponseStatusException to respond with an error; its reason is shown to
     *     the user
     */
    Map<String, PageInput> getInputs(PageRequest request);

    /** Merges the inputs of all {@code providers}. */
    static Map<String, PageInput> collectInputs(List<PageInputProvider> providers, PageRequest request) {
        Map<String, PageInput> inputs = new HashMap<>();
        if (request.page().hasTemplate()) {
            providers.forEach(provider -> inputs.putAll(provider.getInputs(request)));
        }
        return inputs;
    }
}
