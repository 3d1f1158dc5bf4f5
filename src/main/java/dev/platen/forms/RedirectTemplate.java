package dev.platen.forms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.forms.input.FormValues;
import dev.platen.forms.input.VariableScope;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.definition.PlaceholderTemplate;
import dev.platen.site.i18n.LocalizedPath;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** A form's {@code redirect}, with <code>{name}</code> placeholders. No value can change the target host. */
record RedirectTemplate(PlaceholderTemplate template) {

    private static final Pattern FIXED_HOST = Pattern.compile("https?://[^/{}]+(/.*)?");

    static @Nullable RedirectTemplate read(DefinitionElement form, VariableScope scope) {
        String template = form.getAttribute("redirect");
        if (template == null) {
            return null;
        }
        if (!LocalizedPath.isLocal(template) && !FIXED_HOST.matcher(template).matches()) {
            form.report("redirect must be a path from the root, such as /notes/{note_id}, or an absolute URL");
        }
        PlaceholderTemplate location = new PlaceholderTemplate(template);
        location.getNames().forEach(name -> scope.referenceSingleValue(name, form));
        return new RedirectTemplate(location);
    }

    String expand(FormValues values, LocalizedPath requestPath) {
        String expanded = template.expand(name -> UriUtils.encode(Objects.toString(values.get(name), ""), UTF_8));
        return requestPath.createLink(expanded.startsWith("//") ? expanded.replaceFirst("/+", "/") : expanded);
    }
}
