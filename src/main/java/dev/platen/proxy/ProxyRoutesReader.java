package dev.platen.proxy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.platen.diagnostics.StartupException;
import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.pages.RequiredRoles;
import dev.platen.sources.loader.EnvironmentPlaceholderResolver;
import dev.platen.xml.FileAccessScope;
import dev.platen.xml.LoadResult;
import dev.platen.xml.SiteFiles;
import dev.platen.xml.saxon.CompiledStylesheet;
import dev.platen.xml.saxon.UriSyntax;
import dev.platen.xml.saxon.XmlEngine;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;
import org.springframework.web.context.WebApplicationContext;

/** Attaches the {@link ProxyRoutes} of {@code site.xml}, or of {@code platen.proxy.url}, to each generation. */
@Component
final class ProxyRoutesReader implements RefreshListener {

    private static final Pattern ROUTE_PATH = Pattern.compile("((?:/[^/{}*?]+)*)(?:/\\{\\*\\w+}|/)?");

    private final ProxyProperties properties;
    private final ApplicationContext context;
    private final ObjectFactory<XmlEngine> engineFactory;

    ProxyRoutesReader(ProxyProperties properties, ApplicationContext context, ObjectFactory<XmlEngine> engineFactory) {
        this.properties = properties;
        this.context = context;
        this.engineFactory = engineFactory;
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        Map<String, ProxyRoute> routes = new HashMap<>();
        DefinitionElement site = candidate.getSiteDefinition();
        if (site != null) {
            for (DefinitionElement element : site.getChildren("proxy")) {
                ProxyRoute route = readRoute(element, candidate);
                if (route != null) {
                    routes.put(requireNonNull(element.getAttribute("path")), route);
                }
            }
        } else if (properties.url() != null) {
            routes.put(ProxyRoutes.CATCH_ALL_PATTERN, createCatchAllRoute(properties.url()));
        }
        if (!routes.isEmpty()) {
            SiteFiles files = candidate.getGeneration().files();
            candidate.attachPart(new ProxyRoutes(
                    Map.copyOf(routes),
                    new UpstreamXmlCache.Holder(() -> new UpstreamXmlCache(engineFactory.getObject(), files))));
        }
    }

    private ProxyRoute createCatchAllRoute(String url) {
        HttpUrl to = HttpUrl.parseBaseUrl(url);
        if (to == null) {
            throw new StartupException(
                    "The upstream's URL (platen.proxy.url) is invalid.", "Make it " + HttpUrl.BASE_URL_RULE + ".");
        }
        return ProxyRoute.of("", to, properties.timeout(), List.of(), RequiredRoles.EVERYONE);
    }

    private @Nullable ProxyRoute readRoute(DefinitionElement element, GenerationCandidate candidate) {
        String prefix = element.parseAttribute("path", "a fixed path, or one that ends in /{*rest}", text -> {
            Matcher path = ROUTE_PATH.matcher(text);
            Assert.isTrue(path.matches(), "a variable before the end");
            return UriSyntax.encodeIri(path.group(1));
        });
        boolean commandMode = !(context instanceof WebApplicationContext);
        String url = new EnvironmentPlaceholderResolver(context.getEnvironment(), commandMode).expand(element, "to");
        HttpUrl to = url == null ? null : HttpUrl.parseBaseUrl(url);
        if (url != null && to == null) {
            element.report("to must be " + HttpUrl.BASE_URL_RULE);
        }
        Duration timeout = requireNonNullElse(element.getDuration("timeout"), properties.timeout());
        if (timeout.isZero()) {
            element.report("timeout must be more than 0");
        }
        List<String> stylesheets = element.getPaths("stylesheet");
        stylesheets.forEach(path -> checkStylesheet(path, element, candidate));
        RequiredRoles roles = RequiredRoles.read(element);
        return prefix == null || to == null ? null : ProxyRoute.of(prefix, to, timeout, stylesheets, roles);
    }

    private static void checkStylesheet(String path, DefinitionElement element, GenerationCandidate candidate) {
        if (!FileAccessScope.PAGE.includes(path)) {
            element.report("stylesheet " + FileAccessScope.PAGE.describeDenial(path));
            return;
        }
        LoadResult<CompiledStylesheet> stylesheet =
                candidate.getGeneration().xmlCache().getStylesheet(path, FileAccessScope.PAGE);
        if (stylesheet.isMissing()) {
            element.report("there is no stylesheet " + path);
        } else if (stylesheet.value() == null) {
            stylesheet.diagnostics().forEach(candidate::report);
        }
    }
}
