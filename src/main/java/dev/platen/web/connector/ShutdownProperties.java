package dev.platen.web.connector;

import dev.platen.diagnostics.StartupException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.cloud.CloudPlatform;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.core.env.Environment;

/**
 * Shutdown settings.
 *
 * @param notice how long requests are still accepted after readiness starts to fail
 */
@ConfigurationProperties("platen.shutdown")
record ShutdownProperties(@Nullable Duration notice) {

    /** Kubernetes sends SIGTERM to a pod before its Service has stopped routing to it. */
    private static final Duration KUBERNETES_DEFAULT = Duration.ofSeconds(5);

    ShutdownProperties {
        if (notice != null && notice.isNegative()) {
            throw new StartupException("platen.shutdown.notice is " + notice + ".", "Set it to 0 or more.");
        }
    }

    Duration resolveNotice(Environment environment) {
        if (notice != null) {
            return notice;
        }
        return CloudPlatform.KUBERNETES.isActive(environment) ? KUBERNETES_DEFAULT : Duration.ZERO;
    }
}
