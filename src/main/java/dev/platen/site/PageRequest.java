package dev.platen.site;

import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.pages.PageDefinition;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/**
 * A request for a page, independent of HTTP.
 *
 * @param arguments the validated values of the page's parameters
 * @param authority the host and port that the client requested; null if there is no client
 */
public record PageRequest(
        Generation generation,
        PageDefinition page,
        LocalizedPath localizedPath,
        PageArguments arguments,
        SiteUser user,
        @Nullable String authority) {

    public PageRequest {
        // Defense in depth for HTTP, and the only authorization check for callers without users, such as an export.
        if (!user.hasAnyRole(page.roles())) {
            throw new ResponseStatusException(
                    HttpStatus.FORBIDDEN, "This page is restricted to users with the required roles.");
        }
        // A constant lang also selects the page's strings, if the site has that language.
        XdmAtomicValue constantLanguage = arguments.get("lang");
        String language = constantLanguage == null
                ? null
                : generation.settings().languages().findTag(constantLanguage.getStringValue());
        if (language != null) {
            localizedPath = new LocalizedPath(
                    localizedPath.contextPath(),
                    language,
                    localizedPath.path(),
                    localizedPath.prefixed(),
                    localizedPath.linkPrefix());
        }
    }

    /** Returns the value of {@code $lang}: the page's constant, or else the request's language. */
    public String getLanguage() {
        XdmAtomicValue constantLanguage = arguments.get("lang");
        return constantLanguage == null ? localizedPath.language() : constantLanguage.getStringValue();
    }

    public PageRequest(
            Generation generation,
            PageDefinition page,
            LocalizedPath localizedPath,
            PageArguments arguments,
            SiteUser user) {
        this(generation, page, localizedPath, arguments, user, null);
    }

    /** Creates a request by the anonymous user. */
    public PageRequest(
            Generation generation, PageDefinition page, LocalizedPath localizedPath, PageArguments arguments) {
        this(generation, page, localizedPath, arguments, SiteUser.ANONYMOUS);
    }
}
