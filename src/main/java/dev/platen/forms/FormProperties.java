package dev.platen.forms;

import dev.platen.diagnostics.StartupException;
import dev.platen.forms.input.FormBodyLimits;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code platen.forms.*} settings.
 *
 * @param concurrent the maximum number of submissions that use or wait for the database; below the server's thread
 *     count
 * @param timeout the timeout of one MySQL statement
 * @param resendWindow how long a duplicate submission is recognized
 */
@ConfigurationProperties("platen.forms")
public record FormProperties(
        @DefaultValue FormBodyLimits max,
        @DefaultValue("100") int concurrent,

        @DefaultValue("5s") Duration timeout,

        @DefaultValue("24h") Duration resendWindow) {

    static final String TIMEOUT_RANGE = "more than 0 and less than 1h";

    public FormProperties {
        requireInRange("max.body", max.body().toBytes() > 0 && max.body().toMegabytes() <= 64, "from 1B to 64MB");
        requireInRange("max.values", max.values() > 0, "at least 1");
        requireInRange("max.items", max.items() > 0, "at least 1");
        requireInRange("concurrent", concurrent > 0, "at least 1");
        requireInRange("timeout", isValidTimeout(timeout), TIMEOUT_RANGE);
        requireInRange("resend-window", resendWindow.toMinutes() > 0, "at least 1m");
    }

    static boolean isValidTimeout(Duration timeout) {
        return timeout.toHours() < 1 && timeout.toMillis() > 0;
    }

    private static void requireInRange(String name, boolean valid, String rule) {
        if (!valid) {
            throw new StartupException("platen.forms." + name + " is out of range.", "Make it " + rule + ".");
        }
    }
}
