package dev.platen.accounts.http;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.Cookie;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockHttpServletRequest;

class ClientIdentityTest {

    /** Each call uses a different CSRF cookie. */
    private static ClientIdentity identifyClient(String peer, String forwardedFor) {
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.setRemoteAddr(peer);
        request.setCookies(new Cookie("platen-csrf", UUID.randomUUID().toString()));
        if (forwardedFor != null) {
            request.addHeader("X-Forwarded-For", forwardedFor);
        }
        return ClientIdentity.from(request);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.1     | 198.51.100.9, 192.0.2.1
            192.0.2.1     | 198.51.100.9, 192.0.2.1, 10.0.0.7
            192.0.2.1     | 192.0.2.1:50123
            192.0.2.1     | ::ffff:192.0.2.1
            192.0.2.1     | 192.0.2.1, unknown, 999.1.1.1, :::,
            2001:db8::1   | [2001:db8::2]:443
            """)
    void identifiesClientByLastPublicForwardedAddress(String address, String forwardedFor) {
        assertThat(identifyClient("10.0.0.5", forwardedFor)).isEqualTo(identifyClient("10.0.0.5", address));
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "0:0:0:0:0:0:0:1", "172.17.0.1", "100.64.0.1", "fd00::1", "fe80::1%eth0"})
    void distinguishesBrowsersBehindPrivatePeer(String peer) {
        assertThat(identifyClient(peer, null)).isNotEqualTo(identifyClient(peer, null));
    }

    @ParameterizedTest
    @CsvSource({"192.0.2.1, 192.0.2.1", "2001:db8::1, 2001:db8::2"})
    void ignoresCookieOfPublicPeer(String first, String second) {
        assertThat(identifyClient(first, null)).isEqualTo(identifyClient(second, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.5", "198.51.100.9"})
    void forgedHeaderCannotSelectAnotherPeersKey(String forger) {
        assertThat(identifyClient(forger, "192.0.2.1").key())
                .isNotEqualTo(identifyClient("192.0.2.1", null).key())
                .isNotEqualTo(identifyClient("10.0.0.6", "192.0.2.1").key());
    }
}
