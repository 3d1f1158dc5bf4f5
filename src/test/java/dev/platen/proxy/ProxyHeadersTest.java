package dev.platen.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hc.core5.http.Header;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockHttpServletRequest;

class ProxyHeadersTest {
    @ParameterizedTest
    @CsvSource({
        "https, https://www.example, same-origin, http://backend",
        "http, https://www.example, same-origin, http://backend",
        "http, http://www.example, , http://backend",
        "https, http://www.example, , http://www.example",
        "http, http://www.example, cross-site, http://www.example",
        "https, https://other.example, , https://other.example"
    })
    void mapsOnlyOriginOfRequest(String scheme, String origin, String fetchSite, String expected) {
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.setScheme(scheme);
        request.addHeader("Origin", origin);
        request.addHeader("Referer", origin + "/form");
        if (fetchSite != null) {
            request.addHeader("Sec-Fetch-Site", fetchSite);
        }
        UrlMapping mapping = new UrlMapping(scheme + "://www.example", "", HttpUrl.parseBaseUrl("http://backend"));

        assertThat(ProxyHeaders.createRequestHeaders(request, mapping, false))
                .extracting(Header::getValue)
                .startsWith(expected, expected + "/form");
    }
}
