package dev.platen.accounts;

import static dev.platen.accounts.AccountSite.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.platen.accounts.credentials.AccountService;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.site.Generation;
import dev.platen.site.PageRequest;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageArguments;
import dev.platen.site.routing.RouteTarget;
import dev.platen.testing.PlatenClient;
import dev.platen.testing.TestDatabase;
import dev.platen.testing.TestResponse;
import jakarta.servlet.http.Cookie;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.web.server.ResponseStatusException;

/** The contract on H2, and the database-independent behavior: roles, menus, caching and the account policy. */
class AccountsOnH2Test extends AccountsContract {

    @AutoClose
    private static final AccountSite site = new AccountSite(TestDatabase.H2);

    @Override
    AccountSite getSite() {
        return site;
    }

    @Test
    void sessionStateSurvivesRestart() {
        AccountClient browser = site.signUp("stayer");
        browser.createSecurityContext().setState("cart", "tea");

        site.restart();

        assertThat(browser.getPage("/who")).isEqualTo("stayer member");
        assertThat(browser.getPage("/cart")).isEqualTo("tea");
    }

    @Test
    void redirectsAnonymousBrowserToSignIn() {
        TestResponse browser = site.createClient().get("/fr/notes/%C3%A9%3F?a=1&b=%26", "Accept", "text/html,*/*");
        assertThat(browser.getStatus()).isEqualTo(303);
        assertThat(browser.getHeader("Location"))
                .isEqualTo("/app/fr/sign-in?return=%2Fnotes%2F%25C3%25A9%253F%3Fa%3D1%26b%3D%2526");
        assertThat(browser.getHeader("Set-Cookie")).isEmpty();
    }

    @Test
    void returns401ToAnonymousApiClient() {
        assertThat(site.createClient()
                        .get("/office", "Accept", "application/json")
                        .getStatus())
                .isEqualTo(401);
        assertThat(post("/office")).isEqualTo(401);
    }

    @Test
    void returns403ForMissingRole() {
        AccountClient member = site.signUp("mere member");

        assertThat(member.getPage("/notes/1")).isEqualTo("note");
        assertThat(member.get("/office").getStatus()).isEqualTo(403);
        assertThat(post("/office", "Cookie", "platen-session=" + member.getSessionId()))
                .isEqualTo(403);
    }

    @Test
    void returns405ForPostToPageWithoutForm() {
        assertThat(post("/who")).isEqualTo(405);
    }

    @Test
    void returns404ForPostToUnknownPath() {
        assertThat(post("/nothing")).isEqualTo(404);
    }

    private static int post(String path, String... headers) {
        return PlatenClient.send("POST", site.getPlaten().getUrl("/app" + path), "", headers)
                .getStatus();
    }

    @Test
    void rejectsAnonymousPageRequestForProtectedPage() {
        Generation generation =
                site.getPlaten().getBean(ArmedGenerationHolder.class).getGeneration();
        LocalizedPath address = generation.parsePath("", "/office", null);
        RouteTarget.ToPage office = (RouteTarget.ToPage) generation.router().findTarget(address);

        assertThatExceptionOfType(ResponseStatusException.class)
                .isThrownBy(() -> new PageRequest(generation, office.page(), address, PageArguments.NONE));
    }

    @Test
    void filtersMenusByRole() {
        site.getPlaten().getBean(AccountService.class).createOrReset("boss", PASSWORD, List.of("Admin"));
        AccountClient boss = site.createClient();
        signIn(boss, "boss", PASSWORD);

        assertThat(boss.getPage("/menus")).isEqualTo("front mine edit office users");
        assertThat(site.signUp("reader").getPage("/menus")).isEqualTo("front mine");
        assertThat(site.createClient().getPage("/menus")).isEqualTo("front in");
    }

    @Test
    void bypassesCachesForRequestWithSession() {
        AccountClient member = site.signUp("private");
        AccountClient anonymous = site.createClient();
        assertThat(anonymous.getPage("/who")).isEmpty();

        assertThat(member.getPage("/who")).isEqualTo("private member");
        assertThat(member.get("/lasting").getHeader("Cache-Control")).isEqualTo("private, no-store");

        TestResponse again = anonymous.get("/who?user=1");
        assertThat(again.getText()).isEmpty();
        assertThat(again.getHeader("Cache-Status")).contains("hit");
        assertThat(again.getHeader("Set-Cookie")).isEmpty();
        assertThat(anonymous.get("/lasting").getHeader("Vary")).contains("Cookie");
    }

    @Test
    void forbidsCrossOriginFramingOnlyForPersonalPage() {
        assertThat(site.signUp("framed").get("/who").getHeader("X-Frame-Options"))
                .isEqualTo("SAMEORIGIN");
        assertThat(site.createClient().get("/who").getHeader("X-Frame-Options")).isEmpty();
    }

    @Test
    void ignoresSignedInSessionWhenAccountsAreDisabled() {
        String cookie = site.signUp("former").getSessionId();
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.setCookies(new Cookie("platen-session", cookie));
        Function<Boolean, String> nameIfEnabled = enabled -> new RequestSecurityContext(
                        request,
                        new MockHttpServletResponse(),
                        new AccountPolicy(enabled, false, Set.of(), null, Set.of("cart")),
                        () -> site.getPlaten().getBean(SecurityServices.class))
                .getUser()
                .name();

        assertThat(nameIfEnabled.apply(true)).isEqualTo("former");
        assertThat(nameIfEnabled.apply(false)).isNull();
    }

    @Test
    void treatsUnknownSessionCookieAsAnonymous() {
        for (String value : List.of("", "x", "'", "00000000-0000-0000-0000-000000000000")) {
            assertThat(site.getPlaten().getPage("/app/who", "Cookie", "platen-session=" + value))
                    .isEmpty();
        }
    }

    @Test
    void rejectsSignUpWhenDisabled() {
        site.files.replace("site.xml", "sign-up=\"true\"", "sign-up=\" No \"");
        try {
            site.getPlaten().refresh();
            assertThat(getOutcome(() -> site.signUp("late"))).isEqualTo("sign-up-closed");
        } finally {
            site.files.replace("site.xml", "sign-up=\" No \"", "sign-up=\"true\"");
            site.getPlaten().refresh();
        }
    }

    @Test
    void refreshRejectsInvalidAccountPolicy() {
        site.files
                .replace("site.xml", "\"/sign-in\"", "\"/office\"")
                .write("pages/bad.xml", "<page roles=' '><param name='user'/><param name='state.cart'/></page>");
        try {
            assertThat(site.getPlaten().getRefreshErrors())
                    .containsExactlyInAnyOrder(
                            "site.xml:2: the sign-in page pages/office.xml has roles, so no one could reach it",
                            "pages/bad.xml:1: roles=\" \" must be names such as \"admin editor\", or \"signed-in\" for"
                                    + " any account",
                            "pages/bad.xml:1: the name \"user\" is reserved: Platen supplies $user itself",
                            "pages/bad.xml:1: the name \"state.cart\" is reserved: Platen supplies $state.cart itself");

            site.files.delete("pages/bad.xml").replace("site.xml", "\"/office\"", "\"//example.org/\"");
            assertThat(site.getPlaten().getRefreshErrors())
                    .singleElement()
                    .asString()
                    .contains("the path of a page");
        } finally {
            site.files.delete("pages/bad.xml").replace("site.xml", "\"//example.org/\"", "\"/sign-in\"");
        }
    }
}
