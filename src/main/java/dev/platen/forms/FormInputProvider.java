package dev.platen.forms;

import dev.platen.site.Generation;
import dev.platen.site.PageInput;
import dev.platen.site.PageInputProvider;
import dev.platen.site.PageRequest;
import dev.platen.site.pages.PageDefinition;
import java.util.Map;
import net.sf.saxon.s9api.XdmNode;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnNotWebApplication;
import org.springframework.stereotype.Component;

/** Provides a page's {@code $forms}. CLI commands use this bean; a server creates a provider for each request. */
@Component
@ConditionalOnNotWebApplication
public class FormInputProvider implements PageInputProvider {

    FormInputProvider() {}

    public static boolean hasForms(Generation generation, PageDefinition page) {
        return !SiteForms.getForms(generation, page).isEmpty();
    }

    /** Creates a provider for one client. A non-null {@code rejected} submission is redisplayed with its errors. */
    public static PageInputProvider forClient(
            String action, String csrfToken, SubmissionResult.@Nullable Rejected rejected) {
        return request -> toInputs(FormsDocumentBuilder.buildDocument(request, action, csrfToken, rejected));
    }

    @Override
    public Map<String, PageInput> getInputs(PageRequest request) {
        return hasForms(request.generation(), request.page())
                ? toInputs(FormsDocumentBuilder.buildDocument(
                        request,
                        request.localizedPath()
                                .createLink(request.localizedPath().path()),
                        null,
                        null))
                : Map.of();
    }

    private static Map<String, PageInput> toInputs(XdmNode document) {
        return Map.of(FormsDocumentBuilder.PARAMETER, new PageInput(document, new Object()));
    }
}
