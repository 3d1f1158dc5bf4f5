package dev.platen.web.connector;

import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.StringUtils;

/**
 * Ignores forwarded headers unless a strategy is configured. On Kubernetes and other platforms, Boot would trust them
 * from every private address. This default cannot be in {@code application.yml}: the setting has two names, and Boot
 * fails to start if both have a value. Being unordered, this runs after the configuration files are loaded.
 */
final class ForwardedHeaderDefaults implements EnvironmentPostProcessor {

    private static final String PROPERTY = "server.request.header.forwarded.strategy";
    private static final String DEPRECATED_PROPERTY = "server.forward-headers-strategy";

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        if (Stream.of(PROPERTY, DEPRECATED_PROPERTY)
                .map(environment::getProperty)
                .noneMatch(StringUtils::hasText)) {
            environment
                    .getPropertySources()
                    .addLast(new MapPropertySource("forwardedHeaderDefaults", Map.of(PROPERTY, "none")));
        }
    }
}
