package dev.platen.proxy;

import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class ProxyConfiguration {

    /** Tomcat rejects {@code %2F} in a path. With no files to serve, it is the upstream's to interpret. */
    @Bean
    @ConditionalOnProperty("platen.proxy.url")
    TomcatConnectorCustomizer encodedSlashCustomizer() {
        return connector -> connector.setEncodedSolidusHandling("passthrough");
    }
}
