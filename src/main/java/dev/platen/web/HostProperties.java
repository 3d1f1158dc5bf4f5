package dev.platen.web;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings of {@link HostFilter}.
 *
 * @param allowed host names, without a port, that are accepted in addition to the local ones
 */
@ConfigurationProperties("platen.hosts")
record HostProperties(@Nullable List<String> allowed) {}
