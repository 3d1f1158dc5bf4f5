package dev.platen.cluster;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The settings {@code platen.cluster.*}.
 *
 * @param node this node's name in the membership list; defaults to its host and port
 * @param departure how long after its last heartbeat a node is evicted
 */
@ConfigurationProperties("platen.cluster")
public record ClusterProperties(
        @Nullable String node, @DefaultValue("30s") Duration departure) {

    public ClusterProperties {
        Assert.isTrue(
                node == null || node.length() <= 200, "platen.cluster.node must have at most 200 characters: " + node);
        Assert.isTrue(
                departure.toSeconds() >= 5,
                "platen.cluster.departure must be at least 5s, not " + departure.toMillis() + "ms");
    }
}
