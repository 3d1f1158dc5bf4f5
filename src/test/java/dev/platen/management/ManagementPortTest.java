package dev.platen.management;

import static org.assertj.core.api.Assertions.assertThat;

import dev.platen.testing.PlatenClient;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestSite;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManagementPortTest {

    @AutoClose
    static final TestSite site = TestSite.createMinimal();

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site, "platen.admin.open=true");

    private static String getStatus(String request, String... headers) throws IOException {
        return PlatenClient.sendRaw(platen.getManagementPort(), request, headers)
                .substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length());
    }

    @ParameterizedTest
    @CsvSource({
        "localhost,200",
        "127.0.0.1:9,200",
        "[::1]:9,200",
        "rebound.example,403",
        "localhost.rebound.example,403"
    })
    void acceptsOnlyLoopbackHostWithoutTokenExceptForHealth(String host, String expectedStatus) throws IOException {
        assertThat(getStatus("POST /actuator/refresh", "Host: " + host)).isEqualTo(expectedStatus);
        assertThat(getStatus("GET /actuator/health/liveness", "Host: " + host)).isEqualTo("200");
    }

    @ParameterizedTest
    @CsvSource({"http://localhost:8081,200", "http://localhost:8080,403", "https://foreign.example,403", "null,403"})
    void rejectsCrossOriginRequest(String origin, String expectedStatus) throws IOException {
        assertThat(getStatus("POST /actuator/refresh", "Host: localhost:8081", "Origin: " + origin))
                .isEqualTo(expectedStatus);
    }

    @Test
    void rejectsPathTraversalFromHealth() throws IOException {
        assertThat(getStatus("GET /actuator/health/../refresh", "Host: rebound.example"))
                .isEqualTo("403");
    }

    @Test
    void requiresConfiguredTokenExceptForHealth() throws IOException {
        try (TestSite otherSite = TestSite.createMinimal();
                RunningPlaten withToken = RunningPlaten.start(otherSite, "platen.admin.token=s3cret")) {
            assertThat(withToken.getActuator("health").getStatus()).isEqualTo(200);
            assertThat(withToken.tryRefresh().getStatus()).isEqualTo(401);
            assertThat(withToken
                            .getActuator("prometheus", "Authorization", "Bearer s3cre")
                            .getStatus())
                    .isEqualTo(401);
            assertThat(PlatenClient.sendRaw(
                            withToken.getManagementPort(),
                            "GET /actuator/refresh",
                            "Host: platen.example",
                            "Authorization: Bearer s3cret"))
                    .startsWith("HTTP/1.1 200");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/actuator/env", "/actuator/heapdump", "/actuator/beans", "/", "/index"})
    void returns404ForUnexposedPath(String path) throws IOException {
        assertThat(getStatus("GET " + path, "Host: localhost")).isEqualTo("404");
    }

    @Test
    void reportsRenderStatistics() {
        platen.refresh();
        platen.getPage("/");
        platen.getPage("/");

        assertThat(platen.getActuator("prometheus").getText())
                .contains(
                        "platen_render_seconds_count{page=\"pages/index.xml\"} 1",
                        "platen_pages_hits_total 1.0",
                        "platen_renderers_active 0.0")
                .contains("platen_refresh_seconds_count{outcome=\"armed\"}");
        assertThat(platen.getActuator("renderers").getJson().get("renderers").valueStream())
                .anySatisfy(renderer -> assertThat(renderer.toString()).contains("\"language\":\"en\",\"renders\":1"));
    }
}
