package dev.platen.render.body;

import dev.platen.diagnostics.StartupException;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The limits of the requests to pages that have a {@code <body>}.
 *
 * @param timeout how long a client has to send one body
 * @param disk the total size of the temporary files of all bodies
 */
@ConfigurationProperties("platen.bodies")
public record BodyProperties(
        @DefaultValue("60s") Duration timeout,
        @DefaultValue("512MB") DataSize disk) {

    public BodyProperties {
        if (timeout.toMillis() <= 0) {
            throw new StartupException("platen.bodies.timeout is " + timeout + ".", "Make it more than 0.");
        }
        if (disk.isNegative()) {
            throw new StartupException("platen.bodies.disk is " + disk + ".", "Make it 0 or more.");
        }
    }
}
