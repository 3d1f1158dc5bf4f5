package dev.platen.management;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Access control for the management port.
 *
 * @param token if set, the bearer token that requests must send
 * @param open allows a non-loopback address without a token, for a container whose port is published only to trusted
 * clients
 */
@ConfigurationProperties("platen.admin")
record AdminProperties(@Nullable String token, boolean open) {

    AdminProperties {
        // Compose passes an unset variable as an empty one.
        token = token == null || token.isBlank() ? null : token.strip();
    }

    @Override
    public String toString() {
        return "AdminProperties[token=" + (token == null ? "none" : "set") + ", open=" + open + "]";
    }
}
