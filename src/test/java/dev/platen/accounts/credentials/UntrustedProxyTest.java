package dev.platen.accounts.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.accounts.AccountsContract;
import dev.platen.accounts.credentials.LoginRateLimiter.RateLimitKey;
import dev.platen.accounts.http.ClientIdentity;
import dev.platen.testing.CookieJar;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;

/** Rate limiting with no trusted proxy configured. Every request comes from loopback, as from a local proxy. */
class UntrustedProxyTest {

    private static final String PASSWORD = "correct horse";
    private static final String FORWARDED_FOR = "X-Forwarded-For";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", "<site stylesheet='xsl/site.xsl'><accounts sign-in='/sign-in'/></site>")
            .write(
                    "pages/sign-in.xml",
                    "<page><form><field name='name'/><field name='password'/><sign-in/></form></page>");

    @AutoClose
    static final RunningPlaten platen =
            RunningPlaten.start(site, "platen.accounts.attempts-per-address=1", "platen.accounts.attempts-per-name=2");

    @BeforeAll
    static void createAccounts() {
        List.of("ada", "target")
                .forEach(name -> platen.getBean(AccountService.class).createOrReset(name, PASSWORD, List.of()));
    }

    private static int signIn(CookieJar cookies, String name, String password, String header, String value) {
        String body = "{\"name\": \"%s\", \"password\": \"%s\"}".formatted(name, password);
        return cookies.send("POST", platen.getUrl("/sign-in"), body, "Content-Type", "application/json", header, value)
                .getStatus();
    }

    private static void exhaustAttempts(CookieJar cookies, String header, String value) {
        String name = UUID.randomUUID().toString();
        assertThat(signIn(cookies, name, "wrong", header, value)).isEqualTo(422);
        assertThat(signIn(cookies, name, "wrong", header, value)).isEqualTo(429);
    }

    private static CookieJar openSignInPage() {
        CookieJar cookies = new CookieJar();
        cookies.send("GET", platen.getUrl("/sign-in"), null).assertOk();
        return cookies;
    }

    @Test
    void oneForwardedClientDoesNotLockOutAnother() {
        exhaustAttempts(new CookieJar(), FORWARDED_FOR, "192.0.2.1");

        assertThat(signIn(new CookieJar(), "ada", PASSWORD, FORWARDED_FOR, "192.0.2.2"))
                .isEqualTo(200);
    }

    @Test
    void oneClientDoesNotLockOutABrowserWhenTheProxySendsNoHeader() {
        exhaustAttempts(new CookieJar(), "Accept", "*/*");
        exhaustAttempts(openSignInPage(), "Accept", "*/*");

        assertThat(signIn(openSignInPage(), "ada", PASSWORD, "Accept", "*/*")).isEqualTo(200);
    }

    @Test
    void forgedHeadersDoNotDefeatThePerNameLimit() {
        assertThat(signIn(openSignInPage(), "target", "wrong", FORWARDED_FOR, "192.0.2.11"))
                .isEqualTo(422);
        assertThat(signIn(openSignInPage(), "target", "wrong", FORWARDED_FOR, "192.0.2.12"))
                .isEqualTo(422);

        assertThat(signIn(openSignInPage(), "target", PASSWORD, FORWARDED_FOR, "192.0.2.13"))
                .isEqualTo(429);
    }

    private static String countAttempt(String peer, String forwardedFor) {
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.setRemoteAddr(peer);
        request.addHeader(FORWARDED_FOR, forwardedFor);
        LoginRateLimiter rateLimiter = platen.getBean(LoginRateLimiter.class);
        List<RateLimitKey> limitKeys = rateLimiter.createClientKeys(ClientIdentity.from(request));
        return AccountsContract.getOutcome(() -> limitKeys.forEach(rateLimiter::countAttempt));
    }

    @Test
    void limitsPublicProxyToTenTimesClientLimit() {
        assertThat(IntStream.range(0, 15).mapToObj(i -> countAttempt("198.51.100.1", "192.0.2." + i)))
                .filteredOn("done"::equals)
                .hasSize(10);
    }

    @Test
    void oneClientCannotExhaustAPublicProxysLimit() {
        assertThat(IntStream.range(0, 15).mapToObj(i -> countAttempt("198.51.100.2", "203.0.113." + i + ", 192.0.2.1")))
                .containsOnlyOnce("done");

        assertThat(countAttempt("198.51.100.2", "192.0.2.2")).isEqualTo("done");
    }
}
