package dev.platen.accounts;

import static dev.platen.accounts.AccountSite.ATTEMPTS_PER_ADDRESS;
import static dev.platen.accounts.AccountSite.ATTEMPTS_PER_NAME;
import static dev.platen.accounts.AccountSite.PASSWORD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.platen.accounts.credentials.AccountException;
import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.accounts.credentials.AccountName;
import dev.platen.accounts.credentials.AccountService;
import dev.platen.accounts.credentials.LoginRateLimiter;
import dev.platen.accounts.credentials.LoginRateLimiter.RateLimitKey;
import dev.platen.accounts.session.SessionCleanupTask;
import dev.platen.testing.ConcurrentRunner;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The behavior of accounts, sessions and state on every database. */
public abstract class AccountsContract {

    abstract AccountSite getSite();

    /** Runs {@code action}, and returns the rejection code or "done". */
    public static String getOutcome(Runnable action) {
        try {
            action.run();
            return "done";
        } catch (AccountException rejection) {
            return rejection.getReason().getCode();
        }
    }

    static String signIn(AccountClient browser, String name, String password) {
        return getOutcome(
                () -> browser.createSecurityContext().signIn(name, password).apply());
    }

    private String signUp(String name, String password) {
        return getOutcome(() -> getSite()
                .createClient()
                .createSecurityContext()
                .signUp(name, password)
                .apply());
    }

    private void executeSql(String statement, Object... values) {
        getSite().database.createJdbcClient().sql(statement).params(values).update();
    }

    @Test
    void signUpSignsInWithDefaultRoles() {
        AccountClient ada = getSite().createClient();
        long id = ada.createSecurityContext().signUp(" Ada  Byron ", PASSWORD).apply();

        assertThat(ada.getPage("/who")).isEqualTo("Ada Byron member");
        assertThat(ada.createSecurityContext().getUser().getVariable("user")).isEqualTo(id);
    }

    @Test
    void scopesCachedSourceAndDownloadToAccount() {
        for (String name : List.of("first", "second")) {
            AccountClient browser = getSite().signUp(name);
            assertThat(browser.getPage("/me?user=1")).isEqualTo(name);
            assertThat(browser.getPage("/download").lines().skip(1)).containsExactly('"' + name + '"');
        }
        assertThat(getSite().createClient().getPage("/me?user=1")).isEmpty();
        assertThat(getSite().createClient().get("/download").getStatus()).isEqualTo(401);
    }

    @Test
    void matchesNamesIgnoringCaseAndWhitespaceButNotAccents() {
        getSite().signUp("Ève Roy");

        assertThat(signIn(getSite().createClient(), "\u00a0e\u0300VE   roy\t", PASSWORD))
                .isEqualTo("done");
        assertThat(signUp("ève ROY ", PASSWORD)).isEqualTo("name-taken");
        assertThat(signUp("Eve Roy", PASSWORD)).isEqualTo("done");
    }

    @Test
    void rejectsInvalidNameOrPasswordWithReason() {
        assertThat(List.of(" ", "a\u0000b", "n".repeat(255)))
                .allSatisfy(name -> assertThat(signUp(name, PASSWORD)).isEqualTo("name-invalid"));
        assertThat(signUp("short", "1234567")).isEqualTo("password-too-short");
        assertThat(signUp("long", "p".repeat(257))).isEqualTo("password-too-long");
        assertThat(signUp("'); --<b>" + "n".repeat(245), PASSWORD)).isEqualTo("done");
    }

    @Test
    void rolledBackSignUpHasNoEffect() {
        AccountClient browser = getSite().createClient();
        RequestSecurityContext securityContext = browser.createSecurityContext();
        PendingAccountChange signUp = securityContext.signUp("undone", PASSWORD);
        long sessions = getSite().countRows("PLATEN_SESSION");

        new TransactionTemplate(getSite().getPlaten().getBean(PlatformTransactionManager.class))
                .executeWithoutResult(transaction -> {
                    assertThat(signUp.apply())
                            .isEqualTo(securityContext.getUser().id());
                    securityContext.setState("cart", "tea");
                    transaction.setRollbackOnly();
                });

        assertThat(securityContext.getUser().hasSession()).isFalse();
        assertThat(browser.getSessionId()).isEmpty();
        assertThat(getSite().countRows("PLATEN_SESSION")).isEqualTo(sessions);
        assertThat(getSite().countRows("platen_accounts WHERE name = 'undone'")).isZero();
    }

    @Test
    void rejectsPasswordHashingInsideTransaction() {
        assertThatIllegalStateException()
                .isThrownBy(() -> new TransactionTemplate(
                                getSite().getPlaten().getBean(PlatformTransactionManager.class))
                        .executeWithoutResult(transaction -> signIn(getSite().createClient(), "any", PASSWORD)))
                .withMessageContaining("before the transaction");
    }

    @Test
    void signInTransfersStateOnlyToFirstAccount() {
        getSite().signUp("kim");
        getSite().signUp("lee");
        AccountClient browser = getSite().createClient();
        browser.createSecurityContext().setState("cart", "thé ☕");
        AccountClient before = browser.copy();

        signIn(browser, "kim", PASSWORD);
        assertThat(browser.getSessionId()).isNotEqualTo(before.getSessionId());
        assertThat(browser.getPage("/cart")).isEqualTo("thé ☕");
        assertThat(before.getPage("/who") + before.getPage("/cart")).isEmpty();
        signIn(before, "lee", PASSWORD);
        assertThat(before.getPage("/cart"))
                .as("through the cookie that kim had")
                .isEmpty();

        signIn(browser, "lee", PASSWORD);
        assertThat(browser.getPage("/cart")).isEmpty();
    }

    @Test
    void signOutEndsSessionOnServer() {
        AccountClient browser = getSite().signUp("leaver");
        AccountClient copy = browser.copy();

        browser.createSecurityContext().signOut();

        assertThat(browser.getSessionId()).isEmpty();
        assertThat(copy.get("/members").getStatus()).isEqualTo(401);
    }

    @Test
    void passwordChangeEndsOtherSessions() {
        AccountClient currentClient = getSite().signUp("pat");
        AccountClient otherClient = getSite().createClient();
        signIn(otherClient, "pat", PASSWORD);

        assertThat(getOutcome(() -> currentClient
                        .createSecurityContext()
                        .changePassword("guess", "new password")
                        .apply()))
                .isEqualTo("password-wrong");
        assertThat(otherClient.getPage("/members"))
                .as("after a rejected change")
                .isEqualTo("members");

        currentClient
                .createSecurityContext()
                .changePassword(PASSWORD, "new password")
                .apply();
        assertThat(currentClient.getPage("/members")).isEqualTo("members");
        assertThat(otherClient.get("/members").getStatus()).isEqualTo(401);
        assertThat(getOutcome(() -> otherClient
                        .createSecurityContext()
                        .changePassword(PASSWORD, PASSWORD)
                        .apply()))
                .isEqualTo("not-signed-in");
        assertThat(signIn(otherClient, "pat", PASSWORD)).isEqualTo("sign-in-failed");
        assertThat(signIn(otherClient, "pat", "new password")).isEqualTo("done");
    }

    @Test
    void seededAccountCannotSignInUntilPasswordIsSet() {
        long seeded =
                getSite().signUp("before").createSecurityContext().getUser().id() + 1;
        executeSql("INSERT INTO platen_accounts (id, name, roles) VALUES (?, 'Owner', 'Admin')", seeded);
        AccountClient owner = getSite().createClient();

        assertThat(getSite().signUp("after").createSecurityContext().getUser().id())
                .isGreaterThan(seeded);
        assertThat(List.of("", PASSWORD, "guess"))
                .allSatisfy(guess -> assertThat(signIn(owner, "owner", guess)).isEqualTo("sign-in-failed"));

        AccountService.SaveResult saved =
                getSite().getPlaten().getBean(AccountService.class).createOrReset("OWNER", PASSWORD, List.of());
        assertThat(saved.id()).isEqualTo(seeded);
        assertThat(signIn(owner, "owner", PASSWORD)).isEqualTo("done");
        assertThat(owner.getPage("/office")).isEqualTo("office");
    }

    @Test
    void appliesRoleChangeOnNextRequest() {
        AccountClient browser = getSite().signUp("riser");
        executeSql("UPDATE platen_accounts SET roles = 'admin' WHERE name = 'riser'");
        assertThat(browser.getPage("/office")).isEqualTo("office");
    }

    @Test
    void appliesAccountDeletionOnNextRequest() {
        AccountClient browser = getSite().signUp("deleted");
        executeSql("UPDATE platen_accounts SET roles = 'admin' WHERE name = 'deleted'");
        assertThat(browser.getPage("/office")).isEqualTo("office");

        executeSql("DELETE FROM platen_accounts WHERE name = 'deleted'");
        assertThat(browser.get("/office").getStatus()).isEqualTo(401);
    }

    @Test
    void rateLimitsExistingAndUnknownNamesUntilWindowEnds() {
        getSite().signUp("target");
        for (String name : List.of("target", "unknown")) {
            for (int i = 0; i < ATTEMPTS_PER_NAME; i++) {
                assertThat(signIn(getSite().createClient(), " ".repeat(i) + name, "guess"))
                        .isEqualTo("sign-in-failed");
            }
            assertThat(signIn(getSite().createClient(), name, PASSWORD)).isEqualTo("too-many-attempts");
        }

        getSite().clock.advance(Duration.ofMinutes(15));
        assertThat(signIn(getSite().createClient(), "target", PASSWORD)).isEqualTo("done");
    }

    @Test
    void rateLimitsAddressAcrossNamesWithoutAddingRows() {
        AccountClient browser = getSite().signUp("regular");
        assertThat(signIn(browser, "regular", PASSWORD)).isEqualTo("done");
        for (int i = 1; i < ATTEMPTS_PER_ADDRESS; i++) {
            assertThat(signIn(browser, "name" + i, "guess")).isEqualTo("sign-in-failed");
        }
        long rows = getSite().countRows("platen_attempts");

        assertThat(signIn(browser, "one more", "guess")).isEqualTo("too-many-attempts");
        assertThat(getOutcome(() -> browser.createSecurityContext()
                        .signUp("another", PASSWORD)
                        .apply()))
                .isEqualTo("too-many-attempts");
        assertThat(getSite().countRows("platen_attempts")).isEqualTo(rows);

        getSite().clock.advance(Duration.ofMinutes(15));
        getSite().getPlaten().getBean(SessionCleanupTask.class).deleteExpiredRows();
        assertThat(getSite().countRows("platen_attempts")).isZero();
    }

    @Test
    void concurrentAttemptsNeverExceedLimit() throws Exception {
        LoginRateLimiter rateLimiter = getSite().getPlaten().getBean(LoginRateLimiter.class);
        RateLimitKey limitKey = rateLimiter.createNameKey(new AccountName("concurrent"));

        assertThat(ConcurrentRunner.runConcurrently(12, () -> getOutcome(() -> rateLimiter.countAttempt(limitKey))))
                .filteredOn("done"::equals)
                .hasSize(ATTEMPTS_PER_NAME);
    }

    @Test
    void setsReplacesAndClearsState() {
        AccountClient browser = getSite().createClient();
        browser.createSecurityContext().setState("cart", null);
        assertThat(browser.getSessionId()).isEmpty();

        browser.createSecurityContext().setState("cart", "☕".repeat(10_000));
        browser.createSecurityContext().setState("cart", "<plain text>");
        assertThat(browser.getPage("/cart")).isEqualTo("<plain text>");
        assertThat(browser.createSecurityContext().getUser().getVariable("state.cart"))
                .isEqualTo("<plain text>");
        assertThat(getSite().createClient().getPage("/cart")).isEmpty();
        assertThat(getSite()
                        .database
                        .createJdbcClient()
                        .sql("SELECT attribute_bytes FROM PLATEN_SESSION_ATTRIBUTES")
                        .query((row, number) -> new String(row.getBytes(1), UTF_8))
                        .list())
                .contains("<plain text>");

        browser.createSecurityContext().setState("cart", null);
        assertThat(browser.getPage("/cart")).isEmpty();
    }

    @Test
    void rejectsStateOverMaxLength() {
        assertThat(getOutcome(
                        () -> getSite().createClient().createSecurityContext().setState("cart", "x".repeat(10_001))))
                .isEqualTo(Reason.STATE_TOO_LONG.getCode());
    }

    @Test
    void rejectsUndeclaredStateName() {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> getSite().createClient().createSecurityContext().setState("undeclared", "x"));
    }

    @Test
    void expiresSessionOnlyAfterIdleTimeout() {
        AccountClient browser = getSite().signUp("idler");
        Supplier<String> afterElevenHours = () -> {
            ageSession(browser, Duration.ofHours(11));
            return browser.getPage("/who");
        };
        assertThat(afterElevenHours.get()).startsWith("idler");
        assertThat(afterElevenHours.get()).startsWith("idler");

        ageSession(browser, Duration.ofHours(13));
        getSite().getPlaten().getBean(SessionCleanupTask.class).deleteExpiredRows();
        assertThat(getSite().countRows("PLATEN_SESSION WHERE session_id = '" + browser.getSessionId() + "'"))
                .isZero();
        assertThat(browser.getPage("/who")).isEmpty();
    }

    /** Spring Session reads the system clock, so this moves the row's timestamps into the past. */
    private void ageSession(AccountClient browser, Duration duration) {
        executeSql(
                "UPDATE PLATEN_SESSION SET last_access_time = last_access_time - ?, expiry_time = expiry_time - ?"
                        + " WHERE session_id = ?",
                duration.toMillis(),
                duration.toMillis(),
                browser.getSessionId());
    }
}
