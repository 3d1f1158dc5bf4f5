package dev.platen.verification;

import dev.platen.diagnostics.StartupException;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The limits of the check before arming.
 *
 * @param maxPages the number of pages in the sample; 0 disables the check
 * @param timeout the time after which no further page is started
 */
@ConfigurationProperties("platen.refresh.check")
public record VerificationProperties(
        @DefaultValue("100") int maxPages,
        @DefaultValue("5s") Duration timeout) {

    public VerificationProperties {
        if (maxPages < 0) {
            throw new StartupException("platen.refresh.check.max-pages is " + maxPages + ".", "Make it 0 or more.");
        }
        if (timeout.toMillis() <= 0) {
            throw new StartupException("platen.refresh.check.timeout is " + timeout + ".", "Make it more than 0.");
        }
    }
}
