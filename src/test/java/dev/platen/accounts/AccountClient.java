package dev.platen.accounts;

import dev.platen.site.ArmedGenerationHolder;
import dev.platen.testing.TestResponse;
import jakarta.servlet.http.Cookie;
import java.util.stream.Stream;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/**
 * A client that reads pages over HTTP, calls {@link RequestSecurityContext} as form steps do, and stores the cookie.
 */
final class AccountClient {

    private final AccountSite site;
    private final String address;
    private MockHttpServletResponse lastResponse = new MockHttpServletResponse();
    private String session = "";

    AccountClient(AccountSite site, String address) {
        this.site = site;
        this.address = address;
    }

    /** Creates the security context of a new request. */
    RequestSecurityContext createSecurityContext() {
        MockHttpServletRequest request = new MockHttpServletRequest("POST", "/");
        request.setRemoteAddr(address);
        request.setCookies(new Cookie("platen-session", getSessionId()));
        lastResponse = new MockHttpServletResponse();
        return site.getPlaten()
                .getBean(RequestSecurityContextFactory.class)
                .createContext(
                        request,
                        lastResponse,
                        site.getPlaten().getBean(ArmedGenerationHolder.class).getGeneration());
    }

    String getSessionId() {
        Cookie cookie = lastResponse.getCookie("platen-session");
        if (cookie != null) {
            session = cookie.getValue();
        }
        return session;
    }

    /** Returns another client with a copy of the current session cookie. */
    AccountClient copy() {
        AccountClient copy = new AccountClient(site, address);
        copy.session = getSessionId();
        return copy;
    }

    TestResponse get(String path, String... headers) {
        Stream<String> cookie =
                getSessionId().isEmpty() ? Stream.of() : Stream.of("Cookie", "platen-session=" + getSessionId());
        return site.getPlaten()
                .get("/app" + path, Stream.concat(cookie, Stream.of(headers)).toArray(String[]::new));
    }

    String getPage(String path) {
        return get(path).assertOk().getText();
    }
}
