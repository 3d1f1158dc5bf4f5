package dev.platen.accounts.http;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.Cookie;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.mock.web.MockServletContext;
import org.springframework.web.server.ResponseStatusException;

class CsrfTest {

    private final MockHttpServletResponse form = new MockHttpServletResponse();
    private final String token = CsrfProtection.issueToken(new MockHttpServletRequest(), form);

    private MockHttpServletRequest createRequestWithCookie() {
        MockHttpServletRequest request = new MockHttpServletRequest("POST", "/");
        request.setCookies(form.getCookies());
        return request;
    }

    private static int getStatus(MockHttpServletRequest request, String field) {
        try {
            CsrfProtection.verifyRequest(request, field);
            return 200;
        } catch (ResponseStatusException rejection) {
            return rejection.getStatusCode().value();
        }
    }

    @Test
    void issuesDistinctValidTokensForOneCookie() {
        MockHttpServletResponse second = new MockHttpServletResponse();
        String another = CsrfProtection.issueToken(createRequestWithCookie(), second);

        assertThat(another).isNotEqualTo(token);
        assertThat(second.getCookies()).isEmpty();
        assertThat(getStatus(createRequestWithCookie(), token)).isEqualTo(200);
        assertThat(getStatus(createRequestWithCookie(), another)).isEqualTo(200);
    }

    @Test
    void acceptsTokenInHeader() {
        MockHttpServletRequest request = createRequestWithCookie();
        request.addHeader("X-CSRF-Token", token);
        assertThat(getStatus(request, null)).isEqualTo(200);
    }

    @Test
    void rejectsTokenWithoutMatchingCookie() {
        String otherClientToken =
                CsrfProtection.issueToken(new MockHttpServletRequest(), new MockHttpServletResponse());

        assertThat(getStatus(createRequestWithCookie(), otherClientToken)).isEqualTo(403);
        assertThat(getStatus(createRequestWithCookie(), null)).isEqualTo(403);
        assertThat(getStatus(new MockHttpServletRequest(), token)).isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x", "é%", "AAAA"})
    void rejectsMalformedToken(String malformedToken) {
        assertThat(getStatus(createRequestWithCookie(), malformedToken)).isEqualTo(403);
    }

    @Test
    void rejectsSiblingDomainDespiteValidToken() {
        MockHttpServletRequest request = createRequestWithCookie();
        request.addHeader("Sec-Fetch-Site", "same-site");
        assertThat(getStatus(request, token)).isEqualTo(403);
    }

    @ParameterizedTest
    @CsvSource({
        "application/json,,, 200",
        "Application/JSON; charset=utf-8, http://localhost,, 200",
        "application/json, https://proxy.example, same-origin, 200",
        "application/json, http://localhost, cross-site, 403",
        "application/json, http://other.example,, 403",
        "application/json, http://localhost:81,, 403",
        "application/json, null,, 403",
        "application/json, http://[,, 403",
        "text/plain; application/json,,, 403",
        "application/x-www-form-urlencoded, http://localhost, same-origin, 403"
    })
    void exemptsOnlySameOriginJsonFromToken(String type, String origin, String site, int status) {
        MockHttpServletRequest request = new MockHttpServletRequest("POST", "/");
        request.setContentType(type);
        if (origin != null) {
            request.addHeader("Origin", origin);
        }
        if (site != null) {
            request.addHeader("Sec-Fetch-Site", site);
        }
        assertThat(getStatus(request, null)).isEqualTo(status);
    }

    private MockHttpServletRequest createJsonPost() {
        MockHttpServletRequest request = createRequestWithCookie();
        request.setContentType("application/json");
        return request;
    }

    @ParameterizedTest
    @CsvSource({"Origin, http://localhost", "Sec-Fetch-Site, same-origin", "X-CSRF-Token, invalid"})
    void jsonFromAPageWithoutAValidTokenDoesNotProveTheSession(String header, String value) {
        MockHttpServletRequest request = createJsonPost();
        request.addHeader(header, value);
        assertThat(CsrfProtection.verifyRequest(request, null)).isEqualTo(CsrfProtection.TokenBinding.BROWSER);
    }

    @Test
    void jsonWithAnotherSessionsTokenDoesNotProveTheSession() {
        MockHttpServletRequest request = createJsonPost();
        request.setCookies(
                form.getCookie("platen-csrf"),
                new Cookie("platen-session", UUID.randomUUID().toString()));
        assertThat(CsrfProtection.verifyRequest(request, token)).isEqualTo(CsrfProtection.TokenBinding.BROWSER);
    }

    @Test
    void jsonFromAnApiClientProvesTheSessionWithoutAToken() {
        assertThat(CsrfProtection.verifyRequest(createJsonPost(), null)).isEqualTo(CsrfProtection.TokenBinding.SESSION);
    }

    @Test
    void setsCookieSecurityAttributes() {
        MockServletContext context = new MockServletContext();
        context.setContextPath("/app");
        MockHttpServletRequest proxied = new MockHttpServletRequest(context);
        proxied.addHeader("X-Forwarded-Proto", "https");
        MockHttpServletResponse response = new MockHttpServletResponse();
        SecurityCookie.SESSION.writeValue("id", proxied, response);

        assertThat(response.getHeader("Set-Cookie"))
                .isEqualTo("platen-session=id; Path=/app; Secure; HttpOnly; SameSite=Lax");
        assertThat(form.getHeader("Set-Cookie")).endsWith("; Path=/; HttpOnly; SameSite=Lax");
    }
}
