package dev.platen.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.platen.site.PageRequest;
import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.routing.RouteTarget;
import java.net.URLEncoder;
import java.util.StringJoiner;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmValue;

/**
 * Implements {@code p:query()}. The query is rebuilt from the validated arguments, which are part of the page cache's
 * key, so a cached page never contains another request's undeclared parameters.
 */
final class PageQueryFormatter {

    private PageQueryFormatter() {}

    /** Returns the query that selects the arguments of {@code request}, with its leading {@code ?}, or "". */
    static String formatQuery(PageRequest request) {
        // An error page is not the target of the request's path, and takes no argument from the query.
        if (request.page().parameters().isEmpty()
                || !(request.generation().router().findTarget(request.localizedPath())
                        instanceof RouteTarget.ToPage target)
                || !target.page().file().equals(request.page().file())) {
            return "";
        }
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (ParameterDefinition parameter : request.page().parameters()) {
            XdmValue values = request.arguments().getXdmValue(parameter.name());
            if (values != null && !target.variables().containsKey(parameter.name()) && !isDefault(values, parameter)) {
                for (XdmItem value : values) {
                    query.add(URLEncoder.encode(parameter.name(), UTF_8) + "="
                            + URLEncoder.encode(value.getStringValue(), UTF_8));
                }
            }
        }
        return query.toString();
    }

    private static boolean isDefault(XdmValue values, ParameterDefinition parameter) {
        return values.size() == 1 && values.itemAt(0).equals(parameter.defaultValue());
    }
}
