package dev.platen.accounts.credentials;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The {@code platen.accounts.*} settings.
 *
 * @param sessionIdle the idle timeout of a session
 * @param attemptsPerName the maximum failed sign-ins for one account name per window
 * @param attemptsPerAddress the maximum failed sign-ins and sign-ups from one client address per window
 */
@ConfigurationProperties("platen.accounts")
public record AccountProperties(
        @DefaultValue("12h") Duration sessionIdle,
        @DefaultValue("10") int attemptsPerName,
        @DefaultValue("100") int attemptsPerAddress,
        @DefaultValue("15m") Duration attemptWindow) {

    /** The maximum length of one session state value. Not configurable. */
    public static final int MAX_STATE_LENGTH = 10_000;

    public AccountProperties {
        Assert.isTrue(
                sessionIdle.toMinutes() >= 1 && sessionIdle.toDays() <= 365,
                "platen.accounts.session-idle must be from 1m to 365d");
        Assert.isTrue(attemptsPerName > 0, "platen.accounts.attempts-per-name must be at least 1");
        Assert.isTrue(attemptsPerAddress > 0, "platen.accounts.attempts-per-address must be at least 1");
        Assert.isTrue(attemptWindow.toSeconds() >= 1, "platen.accounts.attempt-window must be at least 1s");
    }
}
