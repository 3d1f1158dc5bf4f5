package dev.platen.web.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.testing.PlatenProcess;
import dev.platen.testing.TestSite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;
import tools.jackson.databind.json.JsonMapper;

/** No assertion depends on elapsed time: the notice period outlasts the test, and the test ends the download. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class ShutdownTest {

    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    /** Exceeds the kernel's socket buffers, so the request stays in flight until the client reads. */
    private static final int LARGE_FILE_BYTES = 16_000_000;

    private static TestSite site;
    private static PlatenProcess platen;

    @BeforeAll
    static void startNode() throws IOException {
        site = TestSite.createMinimal();
        platen = PlatenProcess.start(
                site, "platen.shutdown.notice=1h", "platen.renderers.min=3", "logging.structured.format.console=ecs");
        await().atMost(TIMEOUT)
                .until(() -> platen.getActuator("health/readiness").getStatus() == 200);
    }

    @AfterAll
    static void killNode() throws IOException {
        platen.kill();
        platen.close();
        site.close();
    }

    @Test
    @Order(1)
    void rendererPoolIsFullWhenReady() {
        assertThat(platen.getActuator("renderers").getJson().get("idle").asInt())
                .isEqualTo(3);
    }

    @Test
    @Order(2)
    void logsMultilineMessageAsOneJsonEvent() throws IOException {
        site.write("pages/a.xml", "<page>").write("pages/b.xml", "<page>");
        assertThat(platen.getRefreshErrors()).hasSize(2);

        assertThat(platen.getOutput().lines().map(JsonMapper.shared()::readTree))
                .extracting(event -> event.get("message").asString())
                .anySatisfy(message -> assertThat(message).contains("pages/a.xml", "\n", "pages/b.xml"));
    }

    /** Runs last of the tests that share the node, because it terminates it. */
    @Test
    @Order(3)
    void servesWithoutKeepAliveOrReadinessDuringNotice() {
        assertThat(platen.get("/").assertOk().getHeader("Connection")).isNotEqualTo("close");

        platen.terminate();

        await().atMost(TIMEOUT).until(() -> platen.getOutput().contains("No longer ready"));
        assertThat(platen.get("/").assertOk().getHeader("Connection")).isEqualTo("close");
        assertThat(platen.getActuator("health/readiness").getStatus()).isEqualTo(503);
    }

    @Test
    void completesInFlightDownloadBeforeExit() throws IOException {
        try (TestSite downloadSite = TestSite.createMinimal().write("public/large.bin", new byte[LARGE_FILE_BYTES]);
                PlatenProcess node = PlatenProcess.start(
                        downloadSite,
                        "platen.shutdown.notice=10ms",
                        "server.tomcat.connection-timeout=10m",
                        "spring.lifecycle.timeout-per-shutdown-phase=10m",
                        "logging.structured.format.console=ecs");
                Socket download = new Socket()) {
            download.setReceiveBufferSize(64 * 1024);
            download.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), node.getPort()));
            download.getOutputStream().write("GET /large.bin HTTP/1.0\r\n\r\n".getBytes(UTF_8));
            assertThat(download.getInputStream().readNBytes(12)).asString(UTF_8).endsWith("200");

            node.terminate();

            await().atMost(TIMEOUT).until(() -> node.getOutput().contains("Commencing graceful"));
            await("the node is live while the download is in flight")
                    .during(Duration.ofSeconds(2))
                    .atMost(TIMEOUT)
                    .until(() -> node.getActuator("health/liveness").getStatus() == 200);
            assertThat(download.getInputStream().readAllBytes().length).isGreaterThan(LARGE_FILE_BYTES);
            node.awaitExit();
            assertThat(node.getOutput().lines().map(JsonMapper.shared()::readTree))
                    .allMatch(event -> event.has("message"));
        }
    }

    @ParameterizedTest
    @CsvSource({"kubernetes, , PT5S", "kubernetes, PT0S, PT0S", "none, , PT0S"})
    void noticeDefaultsToZeroExceptOnKubernetes(String platform, Duration configured, Duration expected) {
        MockEnvironment environment = new MockEnvironment().withProperty("spring.main.cloud-platform", platform);

        assertThat(new ShutdownProperties(configured).resolveNotice(environment))
                .isEqualTo(expected);
    }
}
