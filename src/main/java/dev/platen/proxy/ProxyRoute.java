package dev.platen.proxy;

import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.PageFormat;
import dev.platen.site.pages.RequiredRoles;
import java.time.Duration;
import java.util.List;

/**
 * One {@code <proxy>} route.
 *
 * @param prefix the route's path without <code>/{*rest}</code>; empty for the root
 * @param page the route's roles and stylesheets
 */
public record ProxyRoute(String prefix, HttpUrl to, Duration timeout, PageDefinition page) {

    static ProxyRoute of(String prefix, HttpUrl to, Duration timeout, List<String> stylesheets, RequiredRoles roles) {
        PageDefinition page = new PageDefinition(
                to.origin() + to.path(), null, stylesheets, null, null, PageFormat.MARKUP, null, roles, List.of());
        return new ProxyRoute(prefix, to, timeout, page);
    }
}
