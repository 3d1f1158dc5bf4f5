package dev.platen.proxy;

import static java.util.Objects.requireNonNull;

import dev.platen.site.Generation;
import dev.platen.site.routing.RouteTarget;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The proxy routes of one generation.
 *
 * @param byPattern by the {@code path} attribute
 */
public record ProxyRoutes(Map<String, ProxyRoute> byPattern, UpstreamXmlCache.Holder xmlCaches) {

    /** The pattern of the only route of {@code platen proxy}. */
    static final String CATCH_ALL_PATTERN = "/{*rest}";

    /** Returns the target of every request under {@code platen proxy}, or else null. */
    public static @Nullable RouteTarget findCatchAllTarget(Generation generation) {
        return generation.staticDirectory() && generation.getPart(ProxyRoutes.class) != null
                ? new RouteTarget.ToProxy(CATCH_ALL_PATTERN)
                : null;
    }

    /** Requires that {@code generation} has a proxy route. */
    public static ProxyRoutes of(Generation generation) {
        return requireNonNull(generation.getPart(ProxyRoutes.class));
    }

    public ProxyRoute getRoute(RouteTarget.ToProxy target) {
        return requireNonNull(byPattern.get(target.pattern()));
    }
}
