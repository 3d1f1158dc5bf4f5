package dev.platen.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only Linux has several loopback addresses, which distinguish a trusted proxy from an untrusted client. */
@EnabledOnOs(OS.LINUX)
class ProxyTest {

    private static final String PROXY = "127.0.0.1";
    private static final String STRANGER = "127.0.0.2";
    private static final String HOST = "Host: node1:8080";

    @AutoClose
    static final TestSite site = TestSite.createMinimal()
            .write("site.xml", """
                    <site stylesheet="xsl/site.xsl">
                      <accounts sign-in="/sign-in"/><state name="color"/><redirect path="/old" to="/new"/>
                    </site>""")
            .write("pages/members.xml", "<page roles='signed-in'/>")
            .write(
                    "pages/sign-in.xml",
                    "<page><form><field name='name'/><field name='password'/><sign-in/></form></page>")
            .write("pages/color.xml", "<page><form redirect='/'><remember name='color' value='red'/></form></page>");

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(
            site,
            "server.servlet.context-path=/app",
            "server.forward-headers-strategy=native",
            "server.tomcat.remoteip.internal-proxies=" + PROXY + "/32",
            "platen.accounts.attempts-per-address=1");

    private static String send(String from, String request, String body, String... headers) throws IOException {
        InetAddress local = InetAddress.getByName(from);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), platen.getPort(), local, 0)) {
            socket.setSoTimeout(60_000);
            String head =
                    "%s HTTP/1.1\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: %d\r\n%s\r\n\r\n"
                            .formatted(request, body.length(), String.join("\r\n", headers));
            socket.getOutputStream().write((head + body).getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String signIn(String from, String forwardedFor) throws IOException {
        String body = "{\"name\": \"nobody\", \"password\": \"wrong\"}";
        return send(from, "POST /app/sign-in", body, HOST, "X-Forwarded-For: " + forwardedFor)
                .substring(9, 12);
    }

    @ParameterizedTest
    @CsvSource({"/app, /app/", "/app/old, /app/new", "/app/members, /app/sign-in?return=%2Fmembers"})
    void aRedirectNamesNoHostOrScheme(String path, String location) throws IOException {
        assertThat(send(PROXY, "GET " + path, "", HOST, "Accept: text/html"))
                .contains("\r\nLocation: " + location + "\r\n");
    }

    @Test
    void setsSecureCookieForHttpsClient() throws IOException {
        assertThat(send(PROXY, "POST /app/color", "{}", HOST, "X-Forwarded-Proto: https"))
                .containsPattern("Set-Cookie: platen-session=.*; Secure")
                .contains("\r\nLocation: /app/\r\n");
        assertThat(send(PROXY, "POST /app/color", "{}", HOST, "X-Forwarded-Proto: http"))
                .contains("Set-Cookie: platen-session=")
                .doesNotContain("Secure");
    }

    @Test
    void rateLimitsByForwardedAddress() throws IOException {
        assertThat(signIn(PROXY, "192.0.2.1")).isNotEqualTo("429");
        assertThat(signIn(PROXY, "192.0.2.2")).isNotEqualTo("429");
        assertThat(signIn(PROXY, "192.0.2.3, 192.0.2.1")).isEqualTo("429");
    }

    @Test
    void ignoresForwardedAddressFromUntrustedClient() throws IOException {
        assertThat(signIn(STRANGER, "192.0.2.11")).isNotEqualTo("429");
        assertThat(signIn(STRANGER, "192.0.2.12")).isEqualTo("429");
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, https, shop.example,      shop.example,  https://shop.example,      200",
        "127.0.0.1, https, shop.example:8443, shop.example,  https://shop.example:8443, 200",
        "127.0.0.1, http,  shop.example:8080, shop.example,  http://shop.example:8080,  200",
        "127.0.0.1, https, node1:8080,        shop.example,  https://shop.example,      200",
        "127.0.0.2, https, shop.example,      shop.example,  https://shop.example,      200",
        "127.0.0.1, https, shop.example,      shop.example,  http://shop.example,       403",
        "127.0.0.1, https, shop.example,      shop.example,  https://other.example,     403",
        "127.0.0.2, http,  shop.example,      other.example, http://other.example,      403"
    })
    void comparesOriginWithForwardedHost(
            String from, String scheme, String host, String forwardedHost, String origin, int status)
            throws IOException {
        String[] headers = {
            "Host: " + host, "X-Forwarded-Proto: " + scheme, "X-Forwarded-Host: " + forwardedHost, "Origin: " + origin
        };
        assertThat(send(from, "POST /app/color", "{}", headers)).startsWith("HTTP/1.1 " + status);
    }
}
