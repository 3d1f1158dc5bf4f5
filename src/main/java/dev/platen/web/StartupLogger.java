package dev.platen.web;

import dev.platen.site.SiteDirectory;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Logs the served directory and the URLs of both ports. */
@Component
@ConditionalOnWebApplication
record StartupLogger(SiteDirectory directory, Environment environment) {

    private static final Logger log = LoggerFactory.getLogger(StartupLogger.class);

    @EventListener(ApplicationReadyEvent.class)
    void logEndpoints() {
        if (environment.containsProperty("platen.proxy.url")) {
            log.info("Forwarding requests to {}", environment.getProperty("platen.proxy.url"));
        } else {
            log.info("Serving the {} {}", directory.isStatic() ? "static directory" : "site", directory.path());
        }
        log.info(
                "Pages:    {}{}/",
                formatOrigin("server", "local.server.port"),
                environment.getProperty("server.servlet.context-path", ""));
        if (environment.containsProperty("local.management.port")) {
            log.info("Actuator: {}/actuator", formatOrigin("management.server", "local.management.port"));
        }
    }

    private String formatOrigin(String propertyPrefix, String portProperty) {
        String host = environment.getProperty(propertyPrefix + ".address", "");
        boolean local = Set.of("", "0.0.0.0", "::", "127.0.0.1").contains(host);
        String scheme = environment.containsProperty(propertyPrefix + ".ssl.bundle")
                        || environment.containsProperty(propertyPrefix + ".ssl.key-store")
                ? "https"
                : "http";
        return scheme + "://" + (local ? "localhost" : host) + ":" + environment.getProperty(portProperty);
    }
}
