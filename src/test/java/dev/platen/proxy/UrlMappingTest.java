package dev.platen.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlMappingTest {

    private final UrlMapping mapping =
            new UrlMapping("https://www.example", "/oai", HttpUrl.parseBaseUrl("http://backend:80/app/"));

    @ParameterizedTest
    @CsvSource({
        "/oai, /app/",
        "/oai/a%20b|c, /app/a%20b|c",
        "//oai//x, /app//x",
        "/oai/@other.example, /app/@other.example"
    })
    void appendsRawRestToUpstreamPath(String path, String expectedPath) {
        assertThat(mapping.mapRequest(path, 1, "q=%zz"))
                .isEqualTo(new HttpUrl("http://backend", expectedPath, "?q=%zz"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/oai/../x", "/oai/%2e%2E/x", "/oai/..;a/x", "/oai/..%2fx", "/oai/./x", "/oai/.."})
    void rejectsDotSegments(String path) {
        assertThatThrownBy(() -> mapping.mapRequest(path, 1, null)).hasMessageContaining("400");
    }

    @ParameterizedTest
    @CsvSource({
        "http://BACKEND/app/a?b#c, /oai/a?b#c",
        "//backend:80/app, /oai",
        "/app/a, /oai/a",
        "/application, /application",
        "https://www.example/app/a, /oai/a",
        "https://www.example/oai/a, https://www.example/oai/a",
        "next, next",
        "http://backend//other.example, /.//other.example",
        "http://backend.example/app/a, http://backend.example/app/a"
    })
    void mapsLocation(String location, String expected) {
        assertThat(mapping.mapLocation(location)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "a=1; domain=backend; path=/; HttpOnly, a=1; Path=/oai; HttpOnly",
        "a=1; Path=/app/x, a=1; Path=/oai/x",
        "__Host-a=1; Path=/; Secure, __Host-a=1; Path=/; Secure"
    })
    void mapsSetCookie(String setCookie, String expected) {
        assertThat(mapping.mapSetCookie(setCookie)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "https://www.example/oai/a.xsl?v=1, http://backend/app/a.xsl?v=1",
        "http://www.example/static/a.xsl, http://backend/static/a.xsl",
        "http://backend/../a.xsl, http://backend/a.xsl"
    })
    void mapsResourceUrlToUpstream(String url, String expected) {
        assertThat(mapping.mapToUpstream(url).toUri()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://backend:81/a", "https://backend/a", "http://backend@other.example/a", "file:///a"})
    void doesNotMapOtherOrigin(String url) {
        assertThat(mapping.mapToUpstream(url)).isNull();
    }
}
