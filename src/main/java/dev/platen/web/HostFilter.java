package dev.platen.web;

import dev.platen.site.SiteDirectory;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Prevents DNS rebinding where loopback is the only access control: in dev mode and for a static directory. Any website
 * can resolve its own name to 127.0.0.1 and read the responses, but the browser then sends that name as {@code Host}.
 */
@Component
@ConditionalOnWebApplication
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class HostFilter extends OncePerRequestFilter {

    private static final Pattern LOCAL_HOST =
            Pattern.compile("(?i)(([\\w.-]+\\.)?localhost\\.?|[\\d.]+|\\[[\\p{XDigit}:.]+])(:\\d+)?");
    private static final Pattern PORT = Pattern.compile(":\\d+$");

    /** Spring Boot reads both names. */
    private static final List<String> PROXY_SETTINGS =
            List.of("server.forward-headers-strategy", "server.request.header.forwarded.strategy");

    private final boolean enabled;
    private final List<String> allowedHosts;

    HostFilter(ServerProperties server, HostProperties hosts, SiteDirectory siteDirectory, Environment environment) {
        InetAddress address = server.getAddress();
        // A configured proxy publishes the directory, under a name that only the proxy knows.
        boolean proxied = PROXY_SETTINGS.stream()
                .anyMatch(name -> !environment.getProperty(name, "none").equalsIgnoreCase("none"));
        boolean devMode = environment.getProperty("platen.dev", Boolean.class, false);
        enabled = address != null && address.isLoopbackAddress() && (devMode || (siteDirectory.isStatic() && !proxied));
        allowedHosts = Objects.requireNonNullElse(hosts.allowed(), List.of());
    }

    /** Whether a {@code Host} value is one that no website controls: localhost, a subdomain of it, or an IP address. */
    public static boolean isLocalHost(String host) {
        return LOCAL_HOST.matcher(host).matches();
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !enabled;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // Not getServerName(), which may follow X-Forwarded-Host: a script can set that header.
        String host = request.getHeader(HttpHeaders.HOST);
        if (host == null || isLocalHost(host) || isAllowedHost(host)) {
            chain.doFilter(request, response);
        } else {
            DefaultErrorPage.sendError(
                    request,
                    response,
                    HttpStatus.FORBIDDEN.value(),
                    "The Host header is not allowed. Use localhost, or add the host name to platen.hosts.allowed.");
        }
    }

    private boolean isAllowedHost(String host) {
        return allowedHosts.stream().anyMatch(PORT.matcher(host).replaceFirst("")::equalsIgnoreCase);
    }
}
