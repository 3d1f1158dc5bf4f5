package dev.platen.proxy;

import dev.platen.diagnostics.StartupException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the reverse proxy.
 *
 * @param url the upstream of every request, as {@code platen proxy URL} sets it; there is then no site
 * @param timeout the default of a route's {@code timeout}
 * @param maxConcurrent the requests that may wait for one upstream of a site, so that other pages retain threads
 */
@ConfigurationProperties("platen.proxy")
public record ProxyProperties(
        @Nullable String url,
        @DefaultValue("30s") Duration timeout,
        @DefaultValue("64") int maxConcurrent) {

    public ProxyProperties {
        if (timeout.toMillis() <= 0) {
            throw new StartupException("platen.proxy.timeout is " + timeout + ".", "Make it more than 0.");
        }
        if (maxConcurrent < 1) {
            throw new StartupException("platen.proxy.max-concurrent is " + maxConcurrent + ".", "Make it at least 1.");
        }
    }
}
