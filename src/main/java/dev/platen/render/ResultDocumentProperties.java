package dev.platen.render;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The limits of one transformation of a page with a {@code result-document}.
 *
 * @param timeout replaces {@code platen.render.timeout}
 * @param maxSize of all result documents together
 */
@ConfigurationProperties("platen.result-documents")
public record ResultDocumentProperties(
        @DefaultValue("2m") Duration timeout,
        @DefaultValue("64MB") DataSize maxSize) {

    public ResultDocumentProperties {
        RenderProperties.requireInRange(
                timeout.toMillis() > 0, "platen.result-documents.timeout", timeout, "more than 0");
        RenderProperties.requireInRange(
                maxSize.toBytes() > 0, "platen.result-documents.max-size", maxSize, "more than 0");
    }
}
