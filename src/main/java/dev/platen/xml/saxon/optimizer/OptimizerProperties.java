package dev.platen.xml.saxon.optimizer;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code platen.optimizer}.
 *
 * @param enabled false disables memoization and expression rewrites, for diagnosis
 */
@ConfigurationProperties("platen.optimizer")
public record OptimizerProperties(@DefaultValue("true") boolean enabled) {}
